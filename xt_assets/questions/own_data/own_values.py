"""Per-90 ratings from a user's own values, with the same bar, intervals and percentiles as ours."""

from dataclasses import replace

import polars as pl

from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import rank_players
from xt_assets.questions.lookup.names import find_team
from xt_assets.questions.lookup.ranking import OwnValuesRequest, TopRequest, find_leagues
from xt_assets.questions.own_data.own_frames import column_names, numbers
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


def _latest_season(database: Database, played: pl.DataFrame, asked: TopRequest) -> str:
    """That the values cover, of the leagues and the team asked about."""
    if leagues := find_leagues(database, asked.leagues):
        played = played.filter(pl.col("league").is_in(leagues))
    if asked.team is not None:
        played = played.filter(
            team_id=find_team(database, asked.team, leagues[0] if len(leagues) == 1 else None)
        )
    if played.is_empty():
        raise UsageError("None of your values is for a match of that league or team.")
    return str(played.sort(~pl.col("is_tournament"), "season")["season"][-1])


def top_by_own_values(
    database: Database, tallies: pl.DataFrame, asked: TopRequest, is_lower_better: bool = False
) -> Answer:
    """As `top`, with each player's percentile in their role among those listed. `asked.metric` only names it.

    `tallies` has `match_id`, `player_id` and `value`, in any number of rows for a player. Only its matches count.
    """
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
        asked = replace(asked, season=_latest_season(database, played, asked))
    with database.lent(own_values=played, own_sums=_sums(played, rating)):
        answer = rank_players(database, asked, rating, is_own=True)
    strays = tallies.drop_nulls("value").join(played, on=_APPEARANCE, how="anti").height
    notes = [f"Values left out because no one who played in a match held here has them: {strays}."] * bool(
        strays
    )
    return replace(answer, caption=replace(answer.caption, notes=[*answer.caption.notes, *notes]))


def rate_own_values(database: Database, asked: OwnValuesRequest) -> Answer:
    """Rank players by the values in a frame, which names each value's player or else its action."""
    frame, column = asked.values, asked.column
    held = column_names(frame)
    match = "game_id" if "game_id" in held and "match_id" not in held else "match_id"
    who = "action_no" if "action_no" in held and "player_id" not in held else "player_id"
    tallies = numbers(frame, match, who, kind=pl.Int64).rename({match: "match_id"})
    tallies = tallies.with_columns(value=numbers(frame, column).to_series())
    if who == "action_no":
        actors = database.frame(
            "select match_id, action_no::bigint as action_no, player_id from actions "
            "where match_id in (select unnest($ids::bigint[]))",
            {"ids": tallies["match_id"].unique().to_list()},
        )
        tallies = tallies.join(actors, on=["match_id", "action_no"], how="left")
    return top_by_own_values(
        database, tallies, asked.to(TopRequest, metric=f"{column}_per90"), asked.is_lower_better
    )
