"""Goals added for actions, players and teams."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from xt_assets.stages.goals_added import credit, states, zones
from xt_assets.stages.goals_added.model import value_states
from xt_assets.stages.goals_added.turns import Turns
from xt_assets.stages.keeping import keepers
from xt_assets.stages.learning.model import Model
from xt_assets.stages.totals import added_up, player_totals, sides, team_totals
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

READS = tuple(dict.fromkeys((*states.READS, *credit.READS, *keepers.READS)))
_KEY, _WHO = ["match_id", "action_no"], ["match_id", "player_id"]
PARTS = [f"{name}_added" for name in credit.PARTS]


def turns_of(model: Mapping[str, Model], actions: pl.DataFrame) -> Turns:
    """`actions` are from `with_states`, with `xg`."""
    rows = np.flatnonzero(actions["is_state"].to_numpy())
    return Turns(actions, value_states(model, states.describe_states(actions, rows)))


def _add_up(entries: pl.DataFrame, by: str, owners: pl.DataFrame) -> pl.DataFrame:
    """`owners` with a column for each part. An entry's `by` is its row there."""
    cell = entries[by].to_numpy().astype(np.int64) * len(PARTS) + entries["part"].to_numpy()
    sums = np.bincount(cell, entries["amount"], owners.height * len(PARTS)).astype(np.float64)
    return owners.with_columns(**dict(zip(PARTS, sums.reshape(-1, len(PARTS)).T, strict=True)))


def tally(
    turns: Turns, entries: pl.DataFrame, matches: pl.DataFrame, appearances: pl.DataFrame
) -> pl.DataFrame:
    """The parts of goals added, in any number of rows for each player in a match."""
    # Each match has the away side and then the home side.
    teams = sides(matches).sort("match_id", "is_home").select("match_id", "team_id")
    numbered = teams.with_columns(side_no=pl.int_range(pl.len()))
    players = zones.posts(turns.actions, appearances).join(numbered, on=teams.columns, maintain_order="left")
    places, turn = credit.places(turns), entries["turn"].to_numpy()
    away = teams["match_id"].to_numpy().searchsorted(places["match_id"].to_numpy())
    side = away[turn] + (places["is_home"].to_numpy()[turn] ^ entries["is_defence"].to_numpy())
    listed = players.select("side_no", "player_id").with_row_index("listed")
    entries = entries.with_columns(side_no=side).join(
        listed, on=["side_no", "player_id"], how="left", maintain_order="left"
    )

    is_named, has_players = (
        pl.col("listed").is_not_null(),
        pl.col("side_no").is_in(listed["side_no"].implode()),
    )
    tallies = [
        _add_up(entries.filter(is_named), "listed", players.select("match_id", "team_id", "player_id")),
        # A team none of whose players is known still has its totals.
        _add_up(
            entries.filter(~has_players), "side_no", teams.with_columns(player_id=pl.lit(None, pl.Int64))
        ),
    ]
    if players.height:
        unowned = entries.filter(~is_named, has_players)
        placed = unowned.hstack(places["match_second", "x", "y"][unowned["turn"]]).with_columns(
            x=pl.when("is_defence").then(PITCH_LENGTH - pl.col("x")).otherwise("x"),
            y=pl.when("is_defence").then(PITCH_WIDTH - pl.col("y")).otherwise("y"),
        )
        tallies.append(zones.share_out(placed, players))
    return pl.concat(tallies)


def with_above_role(tallies: pl.DataFrame, appearances: pl.DataFrame, roles: pl.DataFrame) -> pl.DataFrame:
    """A row for each appearance. `tallies` has the parts."""
    minutes = pl.col("minutes")
    totals = added_up(tallies, _WHO, tallies.drop(*_WHO, "team_id").columns)
    usual = (pl.col("goals_added").sum() / minutes.sum()).over("role").fill_nan(0)
    return (
        appearances.select(*_WHO, "team_id", "minutes")
        .join(totals, on=_WHO, how="left", maintain_order="left")
        .join(roles.select("player_id", "role"), on="player_id", how="left", maintain_order="left")
        .with_columns(goals_added=pl.sum_horizontal(PARTS))
        .with_columns(
            goals_added_above_role=pl.col("goals_added")
            - pl.when(minutes > 0).then(minutes * usual).otherwise(0)
        )
        .drop("minutes", "role")
    )


@dataclass
class GoalsAddedSeason:
    """A league-season, ready to be rated under any model."""

    actions: pl.DataFrame  # With `xg`, `xpass` and `psxg`.
    matches: pl.DataFrame
    appearances: pl.DataFrame
    roles: pl.DataFrame
    keeping: pl.DataFrame  # Goals prevented, by match.

    @cached_property
    def _in_goal(self) -> pl.DataFrame:
        return keepers.in_goal(self.actions, self.appearances)

    @cached_property
    def line_ups(self) -> pl.DataFrame:
        """`appearances`, with the goalkeepers named even where the provider gives no positions."""
        kept_goal = self._in_goal.select(
            "match_id", player_id="keeper_id", found=pl.lit("goalkeeper")
        ).unique()
        return self.appearances.join(kept_goal, on=_WHO, how="left", maintain_order="left").with_columns(
            position=pl.coalesce("position", "found")
        )

    @cached_property
    def marked(self) -> pl.DataFrame:
        """The actions, with states and goalkeepers marked, and sweeps too where the provider marks none."""
        came_for = keepers.off_the_line(self.actions, self._in_goal).select(*_KEY, "keeper_action")
        listed = self.line_ups.filter(position="goalkeeper").select(*_WHO, is_keeper=True)
        return states.with_states(
            self.actions.drop("keeper_action")
            .join(came_for, on=_KEY, how="left", maintain_order="left")
            .join(listed, on=_WHO, how="left", maintain_order="left")
            .with_columns(pl.col("is_keeper").fill_null(pl.col("type").is_in(["save", "claim"])))
        )

    def rate(self, turns: Turns) -> list[pl.DataFrame]:
        """Actions, players by match and by season, then teams."""
        entries, who = credit.credit(turns), ("match_id", "team_id", "player_id")
        kept_goal = self.keeping.join(self.appearances, on=_WHO, maintain_order="left")
        tallies = pl.concat(
            [
                tally(turns, entries, self.matches, self.line_ups),
                credit.red_cards(self.line_ups),
                kept_goal.select(*who, goalkeeping_added="goals_prevented"),
                self.actions.select(*who, "type", finishing=pl.col("success") - pl.col("xg"))
                .filter(type="shot")
                .drop("type"),
            ],
            how="diagonal",
        )
        return [
            credit.action_values(turns, entries),
            *player_totals(self.appearances, with_above_role(tallies, self.appearances, self.roles)),
            *team_totals(self.matches, tallies.with_columns(goals_added=pl.sum_horizontal(PARTS))),
        ]
