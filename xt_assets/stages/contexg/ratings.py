"""The published tables, from one source's features and its model."""

from collections.abc import Collection
from datetime import datetime

import numpy as np
import polars as pl

from xt_assets.stages.contexg.features import as_matches, by_team, in_pairs
from xt_assets.stages.contexg.outcomes import chances
from xt_assets.stages.contexg.signal import contexg, contributions, performances
from xt_assets.stages.contexg.walk import schedule, walk
from xt_assets.stages.contexg.weights import WEIGHTS, ContexgModel, priors
from xt_resources.tables.contexg import SIDES

# The prior weights and the reference models saw no match after this day.
PRIOR_UNTIL = datetime(2019, 6, 1)


def _sided(name: str, values: np.ndarray) -> dict[str, np.ndarray]:
    return {f"{side}_{name}": values[:, at] for at, side in enumerate(SIDES)}


def weight_rows(source: str, model: ContexgModel) -> pl.DataFrame:
    prior = next(prior for prior in priors() if prior.transform == model.transform)
    return pl.DataFrame(
        {
            "source": source,
            "weight": name,
            "value": float(model.weights[name]),
            "prior": float(prior.weights[name]),
            "is_fitted": name in model.fitted,
            "transform": model.transform,
            "description": weight.description,
        }
        for name, weight in WEIGHTS.items()
    )


def model_of(source: str, weights: pl.DataFrame) -> ContexgModel:
    """From the table `contexg_weights`. A source with nothing to train on has the prior."""
    rows = weights.filter(source=source)
    if rows.is_empty():
        return priors()[0]
    return ContexgModel(rows["transform"][0], dict(rows.select("weight", "value").rows()))


def rate_matches(features: pl.DataFrame, model: ContexgModel) -> pl.DataFrame:
    features = in_pairs(features)
    played = performances(features, model.transform)
    total = contexg(played, model)
    parts = {name: part[..., 0] for name, part in contributions(played, model.candidates).items()}
    parts["base"] = total - sum(parts.values())
    columns = _sided("contexg", total)
    for name, part in parts.items():
        columns |= _sided(f"from_{name}", part + 0.0)  # Adding zero turns -0.0 into 0.0.
    return as_matches(features).with_columns(**columns)


def rate_teams(matches: pl.DataFrame) -> pl.DataFrame:
    """From a season of `contexg_matches`."""
    own = pl.col("goals", "xg", "contexg")
    return (
        by_team(matches, "goals", "xg", "contexg")
        .with_columns(own.reverse().over("source", "match_id").name.suffix("_against"))
        .sort("kickoff", "match_id")
        .group_by("source", "team_id")
        .agg(
            pl.col("team").last(),
            own.sum().name.suffix("_for"),
            pl.col("^.*_against$").sum(),
            matches=pl.len(),
        )
    )


def rate_and_forecast(
    matches: pl.DataFrame, model: ContexgModel, tournaments: Collection[str] = ()
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The ratings after each match and the forecast before it.

    `matches` is `contexg_matches` with league and season, and any fixtures to come with null goals.
    """
    signal = matches.select("home_contexg", "away_contexg").cast(pl.Float64).to_numpy()
    walked = walk(schedule(matches, tournaments), signal[..., None], model.candidates)
    rates = np.exp(walked.log_rate[..., 0])
    home_win, draw, away_win = chances(rates, model.weights["draws"]).T
    rated = matches.with_columns(
        is_played=pl.col("home_goals").is_not_null(),
        home_win=home_win,
        draw=draw,
        away_win=away_win,
        **_sided("rate", rates),
        **_sided("attack", walked.attack[..., 0]),
        **_sided("defence", walked.defence[..., 0]),
    )
    return by_team(rated.filter("is_played"), "attack", "defence"), rated


def with_true_forecasts(forecasts: pl.DataFrame, trained_until: datetime | None) -> pl.DataFrame:
    """Mark the forecasts that rest on no later match. `trained_until` is the last kick-off that any model saw."""
    kickoff = pl.col("kickoff")
    is_unseen = kickoff > max(trained_until or PRIOR_UNTIL, PRIOR_UNTIL)
    # A fixture is forecast from the latest ratings, even if it is a missing match of months ago.
    is_to_come = (is_unseen & (kickoff > kickoff.filter("is_played").max()).fill_null(True)).fill_null(True)
    return forecasts.with_columns(
        is_true_forecast=pl.when("is_played").then(is_unseen.fill_null(False)).otherwise(is_to_come)
    )
