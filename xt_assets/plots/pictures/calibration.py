"""Whether each model's held-out predictions came true as often as it said."""

from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import MARKERS, theme
from xt_assets.plots.text import shorten
from xt_assets.questions.answer import Answer
from xt_assets.questions.charts.calibration import Curves, calibration_curves
from xt_assets.stages.learning.declarations import score_tables


def _curves(axes: Axes, chart: Curves, width: float) -> None:
    model, bins, reach, is_log, _ = chart
    is_chance = score_tables()[model].is_chance
    if is_log:
        axes.set(xscale="log", yscale="log")
    axes.plot(reach, reach, color=theme.muted, lw=0.8, ls=(0, (4, 3)))
    variants = bins.partition_by("variant", maintain_order=True)
    for own, colour, marker in zip(variants, cycle([*theme.series, theme.muted, theme.ink]), cycle(MARKERS)):
        name = shorten(own["label"][0], 0.7 * width, 8.5)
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


def _row(sheet: Sheet, charts: list[Curves], width: float) -> None:
    wide = width - 0.95
    tall = sheet.tall(min(wide, 3.8), 1.9 if width > sheet.inner / 2 else 1.3, 1.3 * wide)
    for at, chart in enumerate(charts):
        sheet.heading(score_tables()[chart.model].calibration, at * width, width - 0.1)
        _curves(sheet.axes(at * width + 0.78, 0.32, wide, tall), chart, wide)
    sheet.advance(tall + 0.9)


def calibration(answer: Answer) -> Sheet:
    charts = calibration_curves(answer.frame())
    models = [chart.model for chart in charts]
    sheet = Sheet(
        f"calibration {models[0] if len(models) == 1 else ''}",
        "Calibration on held-out matches",
        "A point is a group of like predictions. Below the dashed line, they were too high.",
    )
    # A model with many curves needs a row to itself.
    crowded = [chart for chart in charts if chart.bins["variant"].n_unique() > 2]
    plain = [chart for chart in charts if chart.bins["variant"].n_unique() <= 2]
    columns = min(len(plain), 3 if sheet.shape and len(plain) > 4 else 2) or 1
    for chart in crowded:
        _row(sheet, [chart], sheet.inner)
    for at in range(0, len(plain), columns):
        _row(sheet, plain[at : at + columns], sheet.inner / columns)
    notes = []
    if any(chart.is_log for chart in charts):
        notes.append("xT is on log scales, which cannot show a group in which nothing came true.")
    if "xt" in models:
        notes.append("The two named Best are no recipes: they are trees fitted straight to the outcome.")
        notes.append("Matrices: each recipe's own, refitted without the matches that score it.")
    return sheet.finish(answer.caption, *notes, basis="", covers="Held out from")
