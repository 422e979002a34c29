"""What changed between one state and the next, and which actions made the change.

A turn is the action taken from a state, with whatever befell the ball until the next state. What one team
gains in a turn the other loses, so each turn is entered twice: for the team on the ball, and for the defence.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from xt_assets.stages.actions.possessions import SUCCESS, TEAM, TYPE
from xt_assets.stages.goals_added.model import OWN_GOAL

NOBODY = -1
# A scramble is over once the ball is worth less than this to either team, which is about what a corner is worth.
CLEARED = 0.03


@dataclass
class Turns:
    """Each array has an entry for each turn, and a row is a row of `actions`."""

    actions: pl.DataFrame  # From `with_states`, with `xg`.
    values: np.ndarray  # Of each state.

    def where(self, test: pl.Expr) -> np.ndarray:
        """For each action."""
        return self.actions.select(test.fill_null(False)).to_series().to_numpy()

    def column(self, name: str) -> np.ndarray:
        return self.actions[name].to_numpy()

    @cached_property
    def first(self) -> np.ndarray:
        return np.flatnonzero(self.column("is_state"))

    @cached_property
    def next(self) -> np.ndarray:
        """The row of the next state. It means nothing unless play `goes_on`."""
        return np.append(self.first[1:], self.first[-1:])

    @cached_property
    def goes_on(self) -> np.ndarray:
        half, is_kick_off = self.column("half_no"), self.where(pl.col("restart") == "kick_off")
        is_goal = self.where((TYPE == "shot") & SUCCESS)[self.first]
        return (
            (self.next > self.first)
            & (half[self.next] == half[self.first])
            & ~is_kick_off[self.next]
            & ~is_goal
        )

    @cached_property
    def keeps_ball(self) -> np.ndarray:
        team = self.column("team_id")
        return team[self.next] == team[self.first]

    @cached_property
    def stays_in_play(self) -> np.ndarray:
        return self.goes_on & self.where(pl.col("restart").is_null())[self.next]

    @cached_property
    def is_shot(self) -> np.ndarray:
        return self.where(TYPE == "shot")[self.first]

    @cached_property
    def _whole_xg(self) -> np.ndarray:
        return np.nan_to_num(self.column("xg")[self.first])

    @cached_property
    def still_open(self) -> np.ndarray:
        """The chance that the scramble's earlier shots all missed. It yields one goal at most, so only that is left."""
        follows = np.roll(self.stays_in_play, 1) & (np.abs(self.values) >= CLEARED)
        missed = np.log1p(-self._whole_xg.clip(max=0.999))
        scramble, so_far = np.cumsum(~follows), np.zeros_like(missed)
        rows = np.isin(scramble, scramble[missed != 0])  # Few have a shot, and each group has its price.
        turns = pl.DataFrame({"scramble": scramble[rows], "missed": missed[rows]})
        so_far[rows] = turns.select(pl.col("missed").cum_sum().over("scramble")).to_series().to_numpy()
        return np.asarray(np.exp(so_far - missed))

    @cached_property
    def xg(self) -> np.ndarray:
        """What a shot adds to the chance that its scramble ends in a goal."""
        return self._whole_xg * self.still_open

    @cached_property
    def is_penalty(self) -> np.ndarray:
        return self.is_shot & self.where(pl.col("restart") == "penalty")[self.first]

    @cached_property
    def before(self) -> np.ndarray:
        """A penalty is worth its xG, so that taking one adds nothing."""
        return np.where(self.is_penalty, self.xg, self.values * self.still_open)

    @cached_property
    def after(self) -> np.ndarray:
        """The next state's value to the team on the ball. The half-time whistle is nobody's doing."""
        following = np.where(self.keeps_ball, 1, -1) * np.roll(self.before, -1)
        unchanged = np.where(self.is_shot, 0, self.before)
        after = np.where(self.goes_on, following, unchanged)
        for by_defence, value in ((True, OWN_GOAL), (False, -OWN_GOAL)):
            at = self.last(TYPE == "own_goal", by_defence) != NOBODY
            after[at] = unchanged[at] + value
        return after

    @cached_property
    def change(self) -> np.ndarray:
        return self.xg + self.after - self.before

    @cached_property
    def _between(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows that are not states, the turn of each, and whether each is the defence's."""
        is_state, half, team = (self.column(name) for name in ("is_state", "half_no", "team_id"))
        turn = np.cumsum(is_state) - 1
        # A provider may list the foul just before the foul won.
        is_early = (TYPE == "foul") & (TYPE.shift(-1) == "foul_won") & (TEAM.shift(-1) != TEAM)
        turn = np.where(self.where(is_early & TYPE.shift().ne_missing("foul_won")), np.roll(turn, -1), turn)
        rows = np.flatnonzero(~is_state & (turn >= 0))
        rows = rows[half[rows] == half[self.first[turn[rows]]]]
        return rows, turn[rows], team[rows] != team[self.first[turn[rows]]]

    def during(self, test: pl.Expr, by_defence: bool) -> tuple[np.ndarray, np.ndarray]:
        """One side's actions of a kind that came between states: their rows, and their turns."""
        rows, turns, is_defence = self._between
        chosen = self.where(test)[rows] & (is_defence == by_defence)
        return rows[chosen], turns[chosen]

    def last(self, test: pl.Expr, by_defence: bool) -> np.ndarray:
        """The row of the last such action in each turn, or `NOBODY`."""
        rows, turns = self.during(test, by_defence)
        found = np.full(len(self.first), NOBODY)
        np.maximum.at(found, turns, rows)
        return found
