"""The part of the pitch that each player looks after, and their share of what happens there."""

import numpy as np
import polars as pl

from xt_assets.stages.actions.possessions import changed
from xt_assets.stages.goals_added.credit import PARTS
from xt_assets.stages.ingest.spells import spells_on_pitch
from xt_assets.stages.totals import added_up
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

LENGTHWAYS, ACROSS = 7, 5
ZONES = LENGTHWAYS * ACROSS
# Metres ahead of the team's middle, and to its left. A player is taken to be there until their actions say otherwise.
_USUAL_HEIGHT = {
    "centre-back": -15,
    "defender": -9,
    "full-back": -2,
    "attacking midfielder or winger": 11,
    "forward": 15,
}
_USUAL_LEFT = {"left": 15, "right": -15}
_USUAL_ACTIONS = 5

# A post is STRETCH times the player's height from MIDDLE, and a player's share falls away over the two reaches.
# These best tell who stops a move at each place, in the Serie A of 2017-18 and the Premier League of 2020-21.
MIDDLE, STRETCH, REACH_ALONG, REACH_ACROSS = 59.0, 2.1, 35.0, 16.0


def posts(actions: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """`appearances`, with how far ahead of the team and to its left each player acted in that match."""
    placed = (
        actions.lazy()
        .filter(pl.col("restart").is_null(), pl.col("type") != "carry", ~pl.col("is_keeper"))
        .select("match_id", "player_id", x="start_x", y="start_y", actions=1.0)
        .drop_nulls()
        .collect()
    )
    # Polars' own mean adds in no fixed order, so its last digit would differ between builds.
    acted = added_up(placed, ["match_id", "player_id"], ["x", "y", "actions"]).with_columns(
        pl.col("x", "y") / pl.col("actions")
    )
    seen, team = pl.col("actions").fill_null(0), ("match_id", "team_id")
    middle = (pl.col("x") * pl.col("minutes")).sum().over(team) / (pl.col("minutes") * (seen > 0)).sum().over(
        team
    )

    def blend(own: pl.Expr, column: str, usual: dict[str, int]) -> pl.Expr:
        listed = pl.col(column).replace_strict(usual, default=0, return_dtype=pl.Float64)
        return (seen * own.fill_nan(0).fill_null(0) + _USUAL_ACTIONS * listed) / (seen + _USUAL_ACTIONS)

    return appearances.join(
        acted, on=["match_id", "player_id"], how="left", maintain_order="left"
    ).with_columns(
        height=blend(pl.col("x") - middle, "position", _USUAL_HEIGHT),
        left=blend(pl.col("y") - PITCH_WIDTH / 2, "side", _USUAL_LEFT),
    )


def _nearness(players: pl.DataFrame) -> np.ndarray:
    """A row for each player and a column for each zone."""
    x = (np.arange(LENGTHWAYS) + 0.5) * PITCH_LENGTH / LENGTHWAYS
    left = (np.arange(ACROSS) + 0.5) * PITCH_WIDTH / ACROSS - PITCH_WIDTH / 2
    along = (MIDDLE + STRETCH * players["height"].to_numpy()[:, None] - x) / REACH_ALONG
    across = (players["left"].to_numpy()[:, None] - left) / REACH_ACROSS
    return (np.exp(-(along**2) / 2)[:, :, None] * np.exp(-(across**2) / 2)[:, None, :]).reshape(-1, ZONES)


def _sharers(players: pl.DataFrame) -> pl.DataFrame:
    """The outfield players on the pitch in each `stint`, which lasts while a team's players stay the same."""
    starts = pl.concat([players.select("side_no", start=each) for each in (0.0, "on_second", "off_second")])
    is_on = pl.col("start").is_between("on_second", "off_second", closed="left")
    shares = is_on & pl.col("position").ne_missing("goalkeeper")
    return (
        starts.unique()
        .sort("side_no", "start")
        .join(players, on="side_no", maintain_order="left_right")
        .filter(shares | ~shares.any().over("side_no"))
        .with_columns(stint=changed("side_no", "start").cum_sum() - 1)
    )


def _stint_of(unowned: pl.DataFrame, stints: pl.DataFrame) -> np.ndarray:
    """What happens on the final whistle falls to the last players who were on."""

    def clock(rows: pl.DataFrame, second: str) -> np.ndarray:
        # Laying the sides' clocks end to end lets one sorted search serve them all.
        return rows["side_no"].to_numpy() * 1e5 + rows[second].to_numpy()

    found = clock(stints, "start").searchsorted(clock(unowned, "match_second"), side="right") - 1
    return np.maximum(found, stints["side_no"].to_numpy().searchsorted(unowned["side_no"].to_numpy()))


def _zone_of(unowned: pl.DataFrame) -> np.ndarray:
    along = (pl.col("x") * LENGTHWAYS // PITCH_LENGTH).clip(0, LENGTHWAYS - 1)
    across = (pl.col("y") * ACROSS // PITCH_WIDTH).clip(0, ACROSS - 1)
    return unowned.select((along * ACROSS + across).cast(pl.Int64)).to_series().to_numpy()


def share_out(unowned: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """Gives each `amount` to its team's outfield players on the pitch, by how near their posts are to its place.

    `unowned` has `side_no`, `match_second`, `x`, `y`, `part` and `amount`. `players` is from `posts`, with
    `side_no`, a number for each team in each match, and has someone for every side.
    """
    sharers = _sharers(spells_on_pitch(players))
    stint, near = sharers["stint"].to_numpy(), _nearness(sharers)
    stints = sharers.filter(pl.col("stint").is_first_distinct())
    shares = near / np.add.reduceat(near, stint.searchsorted(stints["stint"].to_numpy()))[stint]
    cell = _stint_of(unowned, stints) * ZONES + _zone_of(unowned)
    part, amount = unowned["part"].to_numpy(), unowned["amount"].to_numpy()
    shared = {}
    for number, name in enumerate(PARTS):
        totals = np.bincount(cell[part == number], amount[part == number], stints.height * ZONES)
        shared[f"{name}_added"] = np.einsum("pz,pz->p", shares, totals.reshape(-1, ZONES)[stint])
    return sharers.select("match_id", "team_id", "player_id").hstack(pl.DataFrame(shared))
