"""Goals, xG and contexG as forecasts of later results, each through the same walk and the same fit."""

from collections.abc import Collection
from itertools import combinations

import numpy as np
import polars as pl

from xt_assets.stages.contexg.features import as_matches, in_pairs
from xt_assets.stages.contexg.fitting import choose_and_fit, draw_factor, forecast_rates, maximise
from xt_assets.stages.contexg.outcomes import chances, log_loss, outcomes, ranked_probability_score
from xt_assets.stages.contexg.signal import TRANSFORMS
from xt_assets.stages.contexg.walk import schedule, walk
from xt_assets.stages.contexg.weights import WALK, Weight, blank
from xt_assets.stages.learning.scores import HeldOut

VARIANTS = ("contexg", "xg", "goals")
# The model was designed on the seasons that began before this year, so later ones make the fairest test.
DESIGNED_UNTIL = "2019"
FEWEST_MATCHES = 50  # To fit on, and to test on.

_BASELINE = {"signal": Weight(0.8, 0.5, "For each goal, or each unit of xG."), **WALK}


def _is_fair(tested: pl.Series, least_share: float) -> bool:
    return min(tested.sum(), (~tested).sum()) >= max(2 * FEWEST_MATCHES, least_share * len(tested))


def is_test(features: pl.DataFrame) -> pl.Series:
    """Seasons after 2018-19, given two before; or else the later half of the seasons, if each half has a third of
    the matches; or else the later half of the matches."""
    years = features["season"].str.head(4)
    held = years.unique().sort()
    later = years >= DESIGNED_UNTIL
    if (held < DESIGNED_UNTIL).sum() >= 2 and _is_fair(later, 0.1):
        return later
    if len(held) > 1 and _is_fair(later := years >= held[(len(held) + 1) // 2], 1 / 3):
        return later
    return features["kickoff"] > features["kickoff"].sort()[len(features) // 2]


def baseline(matches: pl.DataFrame, known: np.ndarray, name: str, tournaments: Collection[str]) -> np.ndarray:
    amounts = matches.select(f"home_{name}", f"away_{name}").to_numpy()[..., None]
    goals = matches.select("home_goals", "away_goals").to_numpy()[known]
    weights = maximise(
        schedule(matches.filter(known), tournaments),
        goals,
        lambda weights: amounts[known] * weights["signal"],
        _BASELINE,
        {name: weight.start for name, weight in _BASELINE.items()},
    )
    signal = goals.mean() + weights["signal"] * (amounts - amounts[known].mean())
    candidates = {name: np.array([value]) for name, value in weights.items()}
    rates = np.exp(walk(schedule(matches, tournaments), signal, candidates).log_rate[..., 0])
    return chances(rates, draw_factor(rates[known], goals, 1.0))


def held_out_forecasts(
    features: pl.DataFrame, tournaments: Collection[str] = ()
) -> tuple[pl.DataFrame, dict[str, np.ndarray]] | None:
    """The test matches and each variant's chances for them. None if there are too few matches.

    Every fit starts from round numbers, because the prior weights may have seen the test seasons.
    """
    # Ratings need a run of matches to show anything, so tournaments are scored only where they are most of the home.
    leagues = features.filter(~pl.col("league").is_in(list(tournaments)))
    features = in_pairs(leagues if 2 * len(leagues) >= len(features) else features)
    tested = is_test(features)
    if min(tested.sum(), (~tested).sum()) < 2 * FEWEST_MATCHES:
        return None
    matches, known = as_matches(features), ~tested.to_numpy()[::2]
    model = choose_and_fit(features.filter(~tested), [blank(name) for name in TRANSFORMS], tournaments)
    forecasts = {
        "contexg": chances(forecast_rates(features, model, tournaments), model.weights["draws"]),
        **{name: baseline(matches, known, name, tournaments) for name in VARIANTS[1:]},
    }
    return matches.filter(~known), {name: forecast[~known] for name, forecast in forecasts.items()}


def scores(model: str, matches: pl.DataFrame, forecasts: dict[str, np.ndarray]) -> pl.DataFrame:
    """Rows of `model_scores`: each variant, and each pair's difference on the same resampled matches."""
    happened = outcomes(matches.select("home_goals", "away_goals").to_numpy())
    held_out = HeldOut(pl.int_range(len(matches), eager=True), happened[:, 0])
    figures = {
        name: {
            "rps": held_out.mean(ranked_probability_score(forecast, happened)),
            "log_loss": held_out.mean(log_loss(forecast, happened)),
        }
        for name, forecast in forecasts.items()
    }
    for first, second in combinations(forecasts, 2):
        figures[f"{first} - {second}"] = {
            metric: figures[first][metric] - figures[second][metric] for metric in figures[first]
        }
    return pl.concat(held_out.scores(model, variant, values) for variant, values in figures.items())
