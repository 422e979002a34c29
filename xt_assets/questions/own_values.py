"""Per-90 ratings from a user's own values, with the same bar, intervals and percentiles as ours."""

from dataclasses import replace

import polars as pl

from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.top import rank_players
from xt_assets.stages.ratings.intervals import rating_sums
from xt_resources.errors import UsageError
from xt_resources.ratings import Rating

_APPEARANCE = ["match_id", "player_id"]


def _sums(played: pl.DataFrame, rating: Rating) -> pl.DataFrame:
    """Rows of `rating_sums`, made as the pipeline makes them: a league-season at a time."""
    by_match = played.with_columns(pl.lit(None).alias(rating.per90))
    sums = pl.concat(
        rating_sums(rows)
        .filter(metric=rating.per90)
        .with_columns(league=pl.lit(league), season=pl.lit(season))
        for (league, season), rows in by_match.partition_by("league", "season", as_dict=True).items()
    )
    return sums.with_columns(matrix_id=pl.lit(None, pl.String), is_ranked=True)


def top_by_own_values(
    database: Database, tallies: pl.DataFrame, asked: Ranking, is_lower_better: bool = False
) -> Answer:
    """As `top`, with each player's percentile in their role among those listed. `asked.metric` only names it.

    `tallies` has `match_id`, `player_id` and `value`, in any number of rows for a player. Only its matches count.
    """
    if asked.change:
        raise UsageError("Your own values cannot be ranked by change. Rate each season apart.")
    rating = Rating("own_value", asked.metric, "", "", "own", is_lower_better=is_lower_better)
    totals = (
        tallies.select(pl.col(_APPEARANCE).cast(pl.Int64), pl.col("value").cast(pl.Float64).fill_nan(None))
        .group_by(_APPEARANCE)
        .agg(pl.col("value").sum().alias(rating.name))
    )
    if totals[rating.name].is_finite().not_().any():
        raise UsageError("Some of your values are infinite.")
    played = database.frame(
        "select league, season, is_tournament, match_id, team_id, team, player_id, position, minutes, "
        "team_touches, all_touches, xt from player_match_ratings inner join coverage using (league, season) "
        "where match_id in (select unnest($ids::bigint[]))",
        {"ids": totals["match_id"].unique().to_list()},
    ).join(totals, on=_APPEARANCE, how="left")
    if played.is_empty():
        raise UsageError("None of your values is for a match that this home holds.")
    if not (asked.season or asked.has_dates):
        asked = replace(asked, season=played.sort(~pl.col("is_tournament"), "season")["season"][-1])
    with database.lent(own_values=played, own_sums=_sums(played, rating)):
        return rank_players(database, asked, rating, is_own=True)
