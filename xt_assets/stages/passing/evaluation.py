"""Validating expected passing on later matches than it was fitted on."""

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import fit_logistic, information, sigmoid
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_assets.stages.passing.features import FLAGS, with_geometry, without_pressure, without_telling_gaps
from xt_assets.stages.passing.frames import corrected
from xt_assets.stages.passing.model import FEWEST_PASSES, fit_frames, fit_trees
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

LATE_SHARE = 0.3
ZONES_ALONG, ZONES_ACROSS = 6, 3
ZONE_LENGTH, ZONE_WIDTH = PITCH_LENGTH / ZONES_ALONG, PITCH_WIDTH / ZONES_ACROSS


def late_matches(matches: pl.DataFrame) -> list[int]:
    """The last of each league's matches."""
    place = pl.int_range(pl.len()) / pl.len()
    return (
        matches.sort("kickoff", "match_id")
        .filter(place.over("league") >= 1 - LATE_SHARE)["match_id"]
        .to_list()
    )


def _baseline_terms(passes: pl.DataFrame) -> pl.DataFrame:
    """The trees' inputs, as the terms of a regression."""
    x = pl.col("start_x") / PITCH_LENGTH - 0.5
    return passes.select(
        *FLAGS,
        *("player_difference", "forward", "infield", "goalward"),
        x=x,
        x_squared=x**2,
        x_forward=x * pl.col("forward"),
        width=pl.col("width") / PITCH_WIDTH * 2 - 0.5,
        to_goal=(pl.col("to_goal").clip(1) / 50).log(),
        room=(pl.col("room").clip(1) / 40).log(),
    ).fill_null(0)


def _odds_ratios(
    early: pl.DataFrame, terms: pl.DataFrame, weights: dict[str, float], chances: np.ndarray
) -> pl.DataFrame:
    """Each resample's weights are one Newton step from the fitted ones, which saves refitting."""
    fitted_on = HeldOut(early["match_id"], early["completed"].to_numpy())
    columns = np.vstack([np.ones(terms.height), terms.cast(pl.Float64).to_numpy().T])
    slopes = np.hstack([fitted_on.totals(column * (fitted_on.outcomes - chances)) for column in columns])
    curvature = information(columns, chances) + np.eye(len(columns))
    changes = dict(zip(terms.columns, np.linalg.solve(curvature, (slopes - slopes[0]).T)[1:], strict=True))
    rows = [
        (
            flag,
            early[flag].sum(),
            *np.exp(weights[flag] + np.array([0, *np.quantile(changes[flag], [0.05, 0.95])])),
        )
        for flag in FLAGS
        if early.filter(flag)["completed"].n_unique() == 2  # If all were completed, there are no odds.
    ]
    return pl.DataFrame(rows, ["flag", "passes", "odds_ratio", "low", "high"], orient="row")


def _residuals(held_out: HeldOut, chances: np.ndarray, by: pl.Series) -> tuple[pl.DataFrame, np.ndarray]:
    """Completed less expected in each group, and the same in points for each resample."""
    names = by.drop_nulls().unique().sort()
    # Passes in no group go in a last one, which is dropped.
    groups = (by.rank("dense").cast(pl.Int64) - 1).fill_null(len(names)).to_numpy()
    passes, completed, expected = (
        held_out.totals(values, groups, len(names) + 1)[:, :-1]
        for values in (np.ones(len(chances)), held_out.outcomes, chances)
    )
    errors = 100 * ratio(completed - expected, passes)
    low, high = np.nanquantile(errors, [0.05, 0.95], axis=0).reshape(2, -1)
    table = names.to_frame().with_columns(
        passes=passes[0],
        completed=completed[0],
        expected_completed=expected[0],
        error=errors[0],
        standard_error=np.nanstd(errors, axis=0),
        low=low,
        high=high,
    )
    return table, errors


def _recentred(sizes: np.ndarray) -> np.ndarray:
    """Resampling adds noise, which only ever swells the size of an error, so keep its spread alone."""
    return np.append(sizes[0], (sizes[1:] - np.nanmedian(sizes[1:]) + sizes[0]).clip(0))


def _zones(passes: pl.DataFrame) -> pl.Series:
    along = (pl.col("start_x") // ZONE_LENGTH).clip(0, ZONES_ALONG - 1)
    across = (pl.col("start_y") // ZONE_WIDTH).clip(0, ZONES_ACROSS - 1)
    return passes.select(zone=(along * ZONES_ACROSS + across).cast(pl.Int64)).to_series()


def _of_trees(early: pl.DataFrame, late: pl.DataFrame) -> dict[str, np.ndarray]:
    """Give the late passes' chances, and also without frames and without pressure where the early ones have those."""
    trees = fit_trees(early)
    chances = {"trees": trees.predict(late)}
    if correction := fit_frames(trees, early):
        with_frames = sigmoid(corrected(correction, late, trees.log_odds(late)))
        chances = {"trees": with_frames, "without_frames": chances["trees"]}
    if early["under_pressure"].any():
        chances["without_pressure"] = fit_trees(without_pressure(early)).predict(late)
    return chances


def evaluate_xpass(early: pl.DataFrame, late: pl.DataFrame) -> list[pl.DataFrame] | None:
    """Scores, calibration, completed less expected by zone, position and score, and the odds ratios."""
    if early.height < FEWEST_PASSES or late.is_empty():
        return None
    terms = _baseline_terms(with_geometry(without_telling_gaps(early)))
    baseline = fit_logistic(terms, early["completed"].cast(pl.Float64).to_numpy())
    late = with_geometry(late)
    chances = _of_trees(early, late) | {"logistic": baseline.predict(_baseline_terms(late))}
    held_out, zones = HeldOut(late["match_id"], late["completed"].to_numpy()), _zones(late)
    scores = []
    for variant, predicted in chances.items():
        errors = np.abs(_residuals(held_out, predicted, zones)[1])
        by_zone = {
            "worst_zone_error": _recentred(np.nanmax(errors, axis=1)),
            "median_zone_error": _recentred(np.nanmedian(errors, axis=1)),
        }
        if (pressed := late["under_pressure"].fill_null(False)).any():
            by_zone["pressed_error"] = _residuals(held_out, predicted, pressed)[1][:, -1]
        scores.append(held_out.scores("xpass", variant, held_out.figures(predicted) | by_zone))
    by_zone_table, by_position, by_score = (
        _residuals(held_out, chances["trees"], by)[0]
        for by in (zones, late["position"], late["goal_difference"].clip(-2, 2).alias("score"))
    )
    x0, y0 = pl.col("zone") // ZONES_ACROSS * ZONE_LENGTH, pl.col("zone") % ZONES_ACROSS * ZONE_WIDTH
    return [
        pl.concat(scores),
        pl.concat(
            held_out.calibration("xpass", variant, predicted) for variant, predicted in chances.items()
        ),
        by_zone_table.with_columns(x0=x0, x1=x0 + ZONE_LENGTH, y0=y0, y1=y0 + ZONE_WIDTH),
        by_position,
        by_score,
        _odds_ratios(early, terms, baseline.weights, baseline.predict(terms)),
    ]
