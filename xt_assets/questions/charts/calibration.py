"""The curves that set each model's held-out predictions against what happened."""

from typing import NamedTuple

import polars as pl

from xt_assets.questions.words import league_name
from xt_assets.stages.learning.declarations import declaration_of, score_tables
from xt_resources.ratings import BY_METRIC

_FIGURES = ["predicted", "observed"]


class Curves(NamedTuple):
    """One model's chart. Each of its variants is a curve, by `label`, and the one in use is first."""

    model: str
    bins: pl.DataFrame
    reach: tuple[float, float]  # Both axes have these ends.
    is_log: bool
    left_out: int  # A log scale cannot show a group with nothing predicted, or in which nothing came true.


def variant_words(model: str, variant: str) -> list[str]:
    """Return a variant's label, and what it is if that needs saying."""
    if " - " in variant:
        return [" less ".join(variant_words(model, each)[0] for each in variant.split(" - ")), ""]
    if known := declaration_of(model).variants.get(variant):
        return list(known)
    return [BY_METRIC[variant].label if variant in BY_METRIC else league_name(variant.replace("_", "-")), ""]


def _curves(model: str, bins: pl.DataFrame) -> Curves:
    bins = bins.with_columns(label=pl.Series([variant_words(model, each)[0] for each in bins["variant"]]))
    positive = bins.filter(pl.min_horizontal(_FIGURES) > 0)
    if score_tables()[model].is_mostly_near_zero and positive.height:
        figures = positive[_FIGURES].to_numpy()
        return Curves(
            model, positive, (figures.min() / 1.6, figures.max() * 1.6), True, bins.height - positive.height
        )
    figures = bins[_FIGURES].to_numpy()
    return Curves(model, bins, (min(0, 1.08 * figures.min()), min(1.08 * figures.max(), 1.02)), False, 0)


def calibration_curves(bins: pl.DataFrame) -> list[Curves]:
    """Give a chart for each model in these rows of `model_calibration`."""
    return [_curves(model, bins.filter(model=model)) for model in score_tables() if model in bins["model"]]
