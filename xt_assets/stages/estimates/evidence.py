"""What each player did in each match, and in what circumstances."""

import polars as pl

from xt_assets.stages.ingest.pitch import metres, point
from xt_resources.ratings import ESTIMATED
from xt_resources.tables.estimates import CIRCUMSTANCES
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

TOTALS = (*(rating.name for rating in ESTIMATED), *CIRCUMSTANCES)
READS = (
    *("match_id", "player_id", "type", "restart", "is_open_play", "is_cross"),
    *("start_x", "start_y", "end_x", "end_y"),
)


def _nearness(end: str) -> pl.Expr:
    """1 in the goal, and about a third for every 15 metres from it."""
    return (-metres(point(end), (pl.lit(PITCH_LENGTH), pl.lit(PITCH_WIDTH / 2))) / 15).exp()


def _habits(actions: pl.DataFrame) -> pl.DataFrame:
    def is_open(*types: str) -> pl.Expr:
        return pl.col("is_open_play") & pl.col("type").is_in(types)

    x, is_cross = pl.col("start_x"), pl.col("is_cross")
    nearer = (_nearness("end") - _nearness("start")).clip(0)
    is_wide = (x > PITCH_LENGTH * 2 / 3) & ((pl.col("start_y") - PITCH_WIDTH / 2).abs() > 20)
    return (
        actions.lazy()
        .select(
            "match_id",
            "player_id",
            crosses_tried=is_open("pass") & is_cross,
            set_pieces_taken=pl.col("restart").is_in(["corner", "free_kick"]) & (x > PITCH_LENGTH / 2),
            nearness=is_open("pass", "take_on", "shot") * _nearness("start"),
            nearer_by_passes=(is_open("pass") & ~is_cross) * nearer,
            nearer_by_carries=is_open("carry") * nearer,
            wide_actions=is_open("pass", "carry", "take_on") & is_wide,
        )
        .group_by("match_id", "player_id")
        .agg(pl.all().sum().cast(pl.Float64).round(9))
        .collect()
    )


def _of_both_teams(name: str) -> list[pl.Expr]:
    share = pl.col("minutes") / pl.col("minutes").max().over("match_id")
    own, both = pl.col(name).sum().over("match_id", "team_id"), pl.col(name).sum().over("match_id")
    return [(share * own).alias(f"team_{name}"), (share * (both - own)).alias(f"opponent_{name}")]


def evidence(
    ratings: pl.DataFrame,
    appearances: pl.DataFrame,
    matches: pl.DataFrame,
    roles: pl.DataFrame,
    actions: pl.DataFrame,
) -> pl.DataFrame:
    """Rows of `estimate_evidence`. `ratings` is `player_match_ratings` with every stage's columns."""
    key, nineties = ["match_id", "player_id"], pl.col("minutes") / 90
    habits = _habits(actions)
    return (
        ratings.filter(pl.col("minutes") > 0)
        .join(appearances.select(*key, "started", "birth_date"), on=key)
        .join(matches.select("match_id", "kickoff"), on="match_id")
        .join(roles.select("player_id", "role"), on="player_id")
        .join(habits, on=key, how="left")
        .sort(key)
        .with_columns(
            pl.col(habits.drop(key).columns).fill_null(0),
            *_of_both_teams("npxg"),
            *_of_both_teams("xt"),
            possession=pl.col("possession_share") * nineties,
            off_the_bench=~pl.col("started") * nineties,
        )
    )
