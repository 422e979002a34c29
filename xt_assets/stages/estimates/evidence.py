"""What each player did in each match, and in what circumstances."""

import polars as pl

from xt_resources.ratings import ESTIMATED
from xt_resources.tables.estimates import CIRCUMSTANCES

TOTALS = (*(rating.name for rating in ESTIMATED), *CIRCUMSTANCES)


def _of_both_teams(name: str) -> list[pl.Expr]:
    share = pl.col("minutes") / pl.col("minutes").max().over("match_id")
    own, both = pl.col(name).sum().over("match_id", "team_id"), pl.col(name).sum().over("match_id")
    return [(share * own).alias(f"team_{name}"), (share * (both - own)).alias(f"opponent_{name}")]


def evidence(
    ratings: pl.DataFrame, appearances: pl.DataFrame, matches: pl.DataFrame, roles: pl.DataFrame
) -> pl.DataFrame:
    """Rows of `estimate_evidence`. `ratings` is `player_match_ratings` with every stage's columns."""
    key, nineties = ["match_id", "player_id"], pl.col("minutes") / 90
    return (
        ratings.filter(pl.col("minutes") > 0)
        .join(appearances.select(*key, "started", "birth_date"), on=key)
        .join(matches.select("match_id", "kickoff"), on="match_id")
        .join(roles.select("player_id", "role"), on="player_id")
        .sort(key)
        .with_columns(
            *_of_both_teams("npxg"),
            *_of_both_teams("xt"),
            possession=pl.col("possession_share") * nineties,
            off_the_bench=~pl.col("started") * nineties,
        )
    )
