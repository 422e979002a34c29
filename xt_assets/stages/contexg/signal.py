"""From a team's match features to its contexG."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from xt_assets.stages.contexg.weights import TEN_MEN, Candidates, ContexgModel
from xt_resources.tables.contexg import GAME_STATES, NUMBERS
from xt_resources.tables.understat import SHOT_RESULTS, SHOT_SITUATIONS

# Each is scaled so that the average shot keeps about its xG.
TRANSFORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "cap_0.15": lambda xg: 1.7 * np.minimum(xg, 0.15),
    "cap_0.3": lambda xg: 1.3 * np.minimum(xg, 0.3),
    "sqrt": lambda xg: 0.4 * np.sqrt(xg),
    "log": lambda xg: 0.2 * np.log1p(10 * xg),
}
USUAL_PPDA = 10.0
# Beyond these, a PPDA says more about a tiny count of defensive actions than about pressing.
PPDA_RANGE = (2.0, 50.0)
DEEP_PER_XG = 4.3


@dataclass(frozen=True)
class Performances:
    """Features as arrays. The first two axes are match, and home or away."""

    shots: np.ndarray  # Transformed xG, summed by situation and result.
    amounts: dict[str, np.ndarray]  # Of whatever has one weight, under that weight's name.


def _shots(features: pl.DataFrame, transform: str) -> np.ndarray:
    lists = ["shot_xg", "shot_situation", "shot_result"]
    shots = features.select(lists).with_row_index().filter(pl.col("shot_xg").list.len() > 0).explode(lists)
    cells = shots.select(
        "index",
        pl.col("shot_situation").cast(pl.Enum(SHOT_SITUATIONS)).to_physical(),
        pl.col("shot_result").cast(pl.Enum(SHOT_RESULTS)).to_physical(),
    )
    totals = np.zeros((len(features), len(SHOT_SITUATIONS), len(SHOT_RESULTS)))
    np.add.at(totals, tuple(cells.to_numpy().T), TRANSFORMS[transform](shots["shot_xg"].to_numpy()))
    # Where the shots are not held, the match's xG stands in for them.
    missing = features["shot_xg"].is_null().to_numpy()
    totals[missing, 0, SHOT_RESULTS.index("saved")] = features["xg"].to_numpy()[missing]
    return totals.reshape(-1, 2, *totals.shape[1:])


def performances(features: pl.DataFrame, transform: str) -> Performances:
    """`features` has each match's home row and then its away row."""
    played = pl.sum_horizontal(f"minutes_{state}" for state in GAME_STATES)

    def share(*states: str) -> pl.Expr:
        return (pl.sum_horizontal(f"minutes_{state}" for state in states) / played).fill_nan(0)

    columns = features.select(
        "goals",
        "xg",
        deep=pl.col("deep").fill_null(DEEP_PER_XG * pl.col("xg")),
        pressing=(USUAL_PPDA / pl.col("ppda").clip(*PPDA_RANGE)).log().fill_null(0),
        **{score: share(*(f"{score}_{numbers}" for numbers in NUMBERS)) for score in ("leading", "trailing")},
        **{state: share(state) for state in TEN_MEN},
    )
    amounts = {column.name: column.to_numpy().astype(float).reshape(-1, 2) for column in columns}
    amounts["press_resistance"] = -amounts["pressing"][:, ::-1]
    return Performances(_shots(features, transform), amounts)


def contributions(played: Performances, weights: Candidates) -> dict[str, np.ndarray]:
    """Each input's part of the signal, by match, side and candidate."""

    def weighted(*names: str) -> np.ndarray:
        amounts = np.stack([played.amounts[name] for name in names], axis=-1)
        return np.tensordot(amounts, np.stack([weights[name] for name in names]), 1)

    saved = np.ones_like(weights["shots"])
    by_result = weights["shots"] * [weights["scored"], saved, weights["blocked"], weights["off_target"]]
    return {
        "open_play": np.tensordot(played.shots[:, :, 0], by_result, 1),
        "set_pieces": np.tensordot(played.shots[:, :, 1], by_result * weights["set_piece"], 1),
        "penalties": np.tensordot(played.shots[:, :, 2], by_result * weights["penalty"], 1),
        **{name: weighted(name) for name in ("goals", "deep", "pressing", "press_resistance")},
        "game_state": weighted("leading", "trailing"),
        "ten_men": weighted(*TEN_MEN),
    }


def unscaled(played: Performances, weights: Candidates) -> np.ndarray:
    """The signal before its base is added."""
    return np.asarray(sum(contributions(played, weights).values()))


def contexg(played: Performances, model: ContexgModel) -> np.ndarray:
    """By match and side. A team cannot do worse than nothing."""
    return np.maximum(unscaled(played, model.candidates)[..., 0] + model.weights["base"], 0)


def base_for(played: Performances, model: ContexgModel) -> float:
    """The base at which mean contexG is mean goals."""
    signal, base = unscaled(played, model.candidates), 0.0
    for _ in range(12):  # The floor at 0 holds back a little of each correction.
        base += played.amounts["goals"].mean() - np.maximum(signal + base, 0).mean()
    return float(base)
