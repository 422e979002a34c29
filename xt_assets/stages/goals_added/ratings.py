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
from xt_assets.stages.totals import player_totals, sides, team_totals
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

READS = tuple(dict.fromkeys((*states.READS, *credit.READS, *keepers.READS)))
_KEY = ["match_id", "action_no"]
PARTS = [f"{name}_added" for name in credit.PARTS]


def with_keepers(actions: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """Marks goalkeepers' actions, and their sweeps where the provider does not."""
    came_for = keepers.off_the_line(actions, keepers.in_goal(actions, appearances)).select(
        *_KEY, "keeper_action"
    )
    listed = appearances.filter(position="goalkeeper").select("match_id", "player_id", is_keeper=True)
    return (
        actions.drop("keeper_action")
        .join(came_for, on=_KEY, how="left", maintain_order="left")
        .join(listed, on=["match_id", "player_id"], how="left", maintain_order="left")
        .with_columns(pl.col("is_keeper").fill_null(pl.col("type").is_in(["save", "claim"])))
    )


def turns_of(model: Mapping[str, Model], actions: pl.DataFrame) -> Turns:
    """`actions` are from `with_states`, with `xg`."""
    rows = np.flatnonzero(actions["is_state"].to_numpy())
    return Turns(actions, value_states(model, states.describe_states(actions, rows)))


def tally(
    turns: Turns, entries: pl.DataFrame, matches: pl.DataFrame, appearances: pl.DataFrame
) -> pl.DataFrame:
    """The parts of goals added, in any number of rows for each player in a match."""
    teams = sides(matches).sort("match_id", "is_home").select("match_id", "team_id").with_row_index("side_no")
    players = zones.posts(turns.actions, appearances).join(
        teams, on=["match_id", "team_id"], maintain_order="left"
    )
    places = credit.places(turns)
    # Each match has the away side and then the home side.
    away = teams["match_id"].to_numpy().searchsorted(places["match_id"].to_numpy())
    turn, is_defence = entries["turn"].to_numpy(), entries["is_defence"].to_numpy()
    side = away[turn] + (places["is_home"].to_numpy()[turn] ^ is_defence)
    entries = entries.with_columns(side_no=side).join(
        players.select(pl.col("side_no").cast(pl.Int64), "player_id").with_row_index("player"),
        on=["side_no", "player_id"],
        how="left",
        maintain_order="left",
    )
    named, unowned = (
        entries.filter(pl.col("player").is_not_null()),
        entries.filter(pl.col("player").is_null()),
    )
    cell = named["player"].to_numpy().astype(np.int64) * len(PARTS) + named["part"].to_numpy()
    own = np.bincount(cell, named["amount"], players.height * len(PARTS)).reshape(-1, len(PARTS))
    placed = unowned.hstack(places["match_second", "x", "y"][unowned["turn"]]).with_columns(
        x=pl.when("is_defence").then(PITCH_LENGTH - pl.col("x")).otherwise("x"),
        y=pl.when("is_defence").then(PITCH_WIDTH - pl.col("y")).otherwise("y"),
    )
    return pl.concat(
        [
            players.select("match_id", "team_id", "player_id").hstack(
                pl.DataFrame(own.astype(np.float64), PARTS, orient="row")
            ),
            zones.share_out(placed, players),
        ]
    )


def with_above_role(tallies: pl.DataFrame, appearances: pl.DataFrame, roles: pl.DataFrame) -> pl.DataFrame:
    """A row for each appearance. `tallies` has the parts."""
    key, minutes = ["match_id", "player_id"], pl.col("minutes")
    totals = tallies.drop("team_id").group_by(key).agg(pl.all().sum())
    usual = (pl.col("goals_added").sum() / minutes.sum()).over("role").fill_nan(0)
    return (
        appearances.select(*key, "team_id", "minutes")
        .join(totals, on=key, how="left", maintain_order="left")
        .join(roles.select("player_id", "role"), on="player_id", how="left", maintain_order="left")
        .with_columns(goals_added=pl.sum_horizontal(PARTS))
        .with_columns(
            goals_added_above_role=pl.col("goals_added")
            - pl.when(minutes > 0).then(minutes * usual).otherwise(0)
        )
        .drop("minutes", "role")
    )


@dataclass
class Season:
    """A league-season, ready to be rated under any model."""

    actions: pl.DataFrame  # With `xg`, `xpass` and `psxg`.
    matches: pl.DataFrame
    appearances: pl.DataFrame
    roles: pl.DataFrame
    keeping: pl.DataFrame  # Goals prevented, by match.

    @cached_property
    def marked(self) -> pl.DataFrame:
        return states.with_states(with_keepers(self.actions, self.appearances))

    def rate(self, turns: Turns) -> list[pl.DataFrame]:
        """Actions, players by match and by season, then teams."""
        entries, who = credit.credit(turns), ("match_id", "team_id", "player_id")
        kept_goal = self.keeping.join(self.appearances, on=["match_id", "player_id"], maintain_order="left")
        tallies = pl.concat(
            [
                tally(turns, entries, self.matches, self.appearances),
                credit.red_cards(self.appearances),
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
