"""Whether each model's held-out predictions came true as often as it said."""

from itertools import cycle

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import MARKERS, theme
from xt_assets.plots.text import shorten
from xt_assets.questions.answer import Answer
from xt_assets.stages.learning.declarations import score_tables


def _curves(axes: Axes, bins: pl.DataFrame, is_log: bool) -> None:
    is_chance = score_tables()[bins["model"][0]].is_chance
    figures = bins["predicted", "observed"].to_numpy()
    reach = (min(0, 1.08 * figures.min()), min(1.08 * figures.max(), 1.02))
    if is_log:
        axes.set(xscale="log", yscale="log")
        reach = (figures[figures > 0].min() / 1.6, figures.max() * 1.6)
        bins = bins.filter(pl.col("predicted") > 0, pl.col("observed") > 0)
    axes.plot(reach, reach, color=theme.muted, lw=0.8, ls=(0, (4, 3)))
    variants = bins.partition_by("variant", maintain_order=True)
    for own, colour, marker in zip(variants, cycle([*theme.series, theme.muted, theme.ink]), cycle(MARKERS)):
        name = shorten(own["variant"][0].replace("_", " "), 1.2, 8.5)
        axes.plot(own["predicted"], own["observed"], color=colour, marker=marker, ms=3.8, lw=1.2, label=name)
    axes.set(xlim=reach, ylim=reach, xlabel="Predicted", ylabel="Observed")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda value, _: f"{100 * value:g}%" if is_chance else f"{value:g}")
        axis.set_minor_locator(NullLocator())
    if is_log:
        axes.locator_params(subs=(1,) if reach[1] > 100 * reach[0] else (1, 3))
    else:
        axes.locator_params(nbins=5)
    axes.grid()
    if len(variants) > 1:
        axes.legend(loc="upper left", fontsize=8.5, handlelength=1.4, borderaxespad=0.1, labelspacing=0.25)


def _row(sheet: Sheet, bins: pl.DataFrame, models: list[str], width: float) -> None:
    wide = width - 0.95
    tall = sheet.tall(min(wide, 3.8), 1.9 if width > sheet.inner / 2 else 1.3, 1.3 * wide)
    for at, name in enumerate(models):
        own, about = bins.filter(model=name), score_tables()[name]
        is_log = about.is_mostly_near_zero and bool(np.all(own["predicted", "observed"].max().to_numpy() > 0))
        sheet.heading(about.calibration, at * width, width - 0.1)
        _curves(sheet.axes(at * width + 0.78, 0.32, wide, tall), own, is_log)
    sheet.advance(tall + 0.9)


def calibration(answer: Answer) -> Sheet:
    bins = answer.frame()
    models = [name for name in score_tables() if name in bins["model"]]
    sheet = Sheet(
        f"calibration {models[0] if len(models) == 1 else ''}",
        "Calibration on held-out matches",
        "A point is a group of like predictions. Below the dashed line, they were too high.",
    )
    # A model with many curves needs a row to itself.
    crowded = [name for name in models if bins.filter(model=name)["variant"].n_unique() > 2]
    plain = [name for name in models if name not in crowded]
    columns = min(len(plain), 3 if sheet.shape and len(plain) > 4 else 2) or 1
    for name in crowded:
        _row(sheet, bins, [name], sheet.inner)
    for at in range(0, len(plain), columns):
        _row(sheet, bins, plain[at : at + columns], sheet.inner / columns)
    notes = []
    if any(score_tables()[name].is_mostly_near_zero for name in models):
        notes.append("xT is on log scales, which cannot show a group in which nothing came true.")
    if "xt" in models:
        notes.append(
            "A ceiling is no recipe: it is trees fitted straight to the outcome from location, or also arrival."
        )
        notes.append("Matrices: each recipe's own, refitted without the matches that score it.")
    return sheet.finish(answer.caption, *notes, basis="", covers="Held out from")
