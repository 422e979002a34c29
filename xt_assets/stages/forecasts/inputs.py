"""From the lake's tables to the seasons that a forecast learns from."""

import polars as pl

from xt_assets.stages.contexg.features import as_matches, in_pairs
from xt_assets.stages.contexg.signal import contexg, performances
from xt_assets.stages.contexg.weights import priors
from xt_assets.stages.forecasts.seasons import SIDES, SeasonSoFar

# Two sources may give one id to different matches, but not to matches between the same two ids.
_MATCH = ["season", "match_id", "home_team_id", "away_team_id"]
SCHEDULE_COLUMNS = (
    *(*_MATCH, "has_events", "kickoff", "home_team", "away_team", "home_goals", "away_goals"),
    *("is_home_known", "is_in_table", "is_moved", "round"),
    *("result_from", "home_odds", "draw_odds", "away_odds"),
)


def rate_performances(schedule: pl.DataFrame, features: pl.DataFrame) -> pl.DataFrame:
    """Add each side's performance, which is its contexG, to a league's schedule.

    contexG has its built-in weights here, because a home's own have seen later matches.
    """
    if features.is_empty():
        return schedule.with_columns(pl.lit(None, pl.Float64).alias(f"{side}_performance") for side in SIDES)
    features = in_pairs(features).sort("source", maintain_order=True)
    model = priors()[0]
    figures = contexg(performances(features, model.transform), model)
    rated = {f"{side}_performance": figures[:, at] for at, side in enumerate(SIDES)}
    matches = as_matches(features).select(_MATCH).with_columns(**rated).unique(_MATCH, keep="first")
    return schedule.join(matches, on=_MATCH, how="left")


def seasons_by_source(schedule: pl.DataFrame, formats: pl.DataFrame) -> list[list[SeasonSoFar]]:
    """Return each source's seasons of one league, the earliest first. `schedule` has the performances."""
    matches = schedule.sort("kickoff", "round", "match_id", nulls_last=True)
    own = matches.partition_by("has_events", "season", as_dict=True)
    return [
        [
            SeasonSoFar(each["season"], each, own[each["has_events"], each["season"]].to_dicts())
            for each in source.to_dicts()
        ]
        for source in formats.sort("has_events", "season").partition_by("has_events")
    ]
