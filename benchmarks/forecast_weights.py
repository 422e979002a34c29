"""Fit the forecasts' built-in weights on the seasons to 2018-19, and test each design on the later ones.

    python -m benchmarks.forecast_weights UNDERSTAT_HOME

The home is built from Understat. The weights printed for `contexg` belong in `stages/forecasts/strengths.py`.
"""

import sys
from collections.abc import Iterator
from copy import copy
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import least_squares
from scipy.special import xlogy

from xt_assets.stages.contexg.evaluation import DESIGNED_UNTIL, held_out_forecasts, scores
from xt_assets.stages.contexg.features import in_pairs
from xt_assets.stages.contexg.outcomes import chances
from xt_assets.stages.forecasts.inputs import rate_performances, seasons_by_source
from xt_assets.stages.forecasts.seasons import SeasonSoFar, learn_seasons
from xt_assets.stages.forecasts.strengths import DRAWS, FilterWeights, Learning

# Round numbers to start from, and how far each may move for the cost of one standard error.
START = FilterWeights(0.25, -0.2, 0.012, 0.07, 0.12, 0.25, 0.8, 0.6, 0.93, 0.3, -0.25, 0.12, 1, 0.9)._asdict()
SPREADS = FilterWeights(
    0.08, 0.2, 0.006, 0.03, 0.04, 0.05, 0.2, 0.15, 0.05, 0.2, 0.1, 0.1, 0.2, 0.2
)._asdict()
# A performance is these shares of xG and of goals, and the rest contexG.
START |= {"xg": 0.1, "goals": 0.02}
SPREADS |= {"xg": 0.3, "goals": 0.1}
# What each design holds fixed.
DESIGNS = {"xg": {"xg": 1.0, "goals": 0.0, "noise": 0.45}, "contexg": {"xg": 0.0, "goals": 0.0}, "blend": {}}

League = list[tuple[SeasonSoFar, np.ndarray]]  # Each season, with the xG of its matches.


def read(home: Path, table: str) -> pl.DataFrame:
    return pl.read_parquet(home / "lake" / table / "*" / "*.parquet")


def leagues_in(home: Path) -> Iterator[League]:
    tables = [read(home, name) for name in ("understat_schedule", "understat_formats", "contexg_features")]
    for league in tables[1]["league"].unique().sort():
        schedule, formats, features = (each.filter(league=league) for each in tables)
        xg = dict(in_pairs(features).group_by("match_id").agg("xg").rows())
        [seasons] = seasons_by_source(rate_performances(schedule, features), formats)
        yield [(each, np.array([xg[match["match_id"]] for match in each.played])) for each in seasons]


def learn(leagues: list[League], weights: dict[str, float]) -> Iterator[tuple[SeasonSoFar, Learning]]:
    def blended(season: SeasonSoFar, xg: np.ndarray) -> SeasonSoFar:
        own, copied = season.results, copy(season)
        more = weights["xg"] * (xg - own.performances) + weights["goals"] * (own.goals - own.performances)
        vars(copied)["results"] = own._replace(performances=own.performances + more)
        return copied

    of_filter = FilterWeights(*(weights[name] for name in FilterWeights._fields))
    for league in leagues:
        yield from learn_seasons((blended(*each) for each in league), of_filter)


def fit(leagues: list[League], fixed: dict[str, float]) -> tuple[dict[str, float], float]:
    """Return the weights that make the goals likeliest, and their deviance."""
    free = [name for name in START if name not in fixed]

    def moved(move: np.ndarray) -> dict[str, float]:
        return fixed | {
            name: START[name] + SPREADS[name] * by for name, by in zip(free, move.tolist(), strict=True)
        }

    def residuals(move: np.ndarray) -> np.ndarray:
        found = [move]
        for season, learned in learn(leagues, moved(move)):
            goals, rates = season.results.goals.ravel(), learned.rates.ravel()
            deviance = 2 * (xlogy(goals, goals / rates) - goals + rates)
            found.append(np.sign(goals - rates) * np.sqrt(deviance.clip(0)))
        return np.concatenate(found)

    best = least_squares(residuals, np.zeros(len(free)), max_nfev=6)
    return moved(best.x), 2 * best.cost


def chances_of(leagues: list[League], weights: dict[str, float], matches: pl.DataFrame) -> np.ndarray:
    """Return the chances before each of these matches."""
    rates = {
        match["match_id"]: own
        for season, learned in learn(leagues, weights)
        for match, own in zip(season.played, learned.rates, strict=True)
    }
    return chances(np.array([rates[each] for each in matches["match_id"]]), DRAWS)


def main(home: Path) -> None:
    leagues, fitted = list(leagues_in(home)), {}
    earlier = [[each for each in league if each[0].name < DESIGNED_UNTIL] for league in leagues]
    for name, fixed in DESIGNS.items():
        fitted[name], deviance = fit(earlier, fixed)
        rounded = {weight: round(value, 4) for weight, value in fitted[name].items()}
        print(f"{name}: deviance {deviance:.1f} to 2018-19, with {rounded}", flush=True)
    held_out = held_out_forecasts(read(home, "contexg_features"))
    assert held_out, "too few matches"
    matches, walked = held_out
    filtered = {f"filter_{name}": chances_of(leagues, fitted[name], matches) for name in reversed(fitted)}
    pl.Config(tbl_rows=-1, float_precision=5, tbl_formatting="MARKDOWN", tbl_hide_column_data_types=True)
    print(scores("forecast", matches, filtered | walked).filter(metric="rps").drop("model", "metric"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
