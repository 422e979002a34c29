"""Players or teams by two ratings."""

import numpy as np

from xt_assets.plots.labels import label_points
from xt_assets.plots.pictures.leaderboard import where_ranked, who_is_ranked
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.scatter import Scatter
from xt_assets.questions.leaderboards.top import Leaderboard
from xt_assets.questions.words import surnames

_CROWD = 40


def scatter(answer: Scatter, named: int) -> Sheet:
    """Name all of a few, or else the `named` who are furthest from the middle."""
    points, (across, up), ranking = answer.frame(), answer.labels, answer.across
    places = points["x", "y"].to_numpy()
    middle = np.median(places, axis=0)
    order = np.argsort(
        -np.linalg.norm((places - middle) / (places.std(axis=0) + 1e-12), axis=1), kind="stable"
    )
    points, (x, y), where = points[order], places[order].T, where_ranked(ranking.asked, ranking)
    sheet = Sheet(
        f"scatter {across} {up} {where}", f"{up} and {across}", f"{where}: {who_is_ranked(ranking)}."
    )
    side = sheet.inner - 0.75
    tall = sheet.tall(0.9 * side, 3.6, 1.3 * side)
    axes = sheet.axes(0.7, 0.05, side, tall)
    axes.set(xlabel=across, ylabel=up)
    axes.margins(0.1)
    for line, value in zip((axes.axvline, axes.axhline), middle, strict=True):
        line(value, color=theme.tint(0.35), lw=0.8, ls=(0, (4, 3)), zorder=0.5)
    names = points["name"].to_list()[: None if points.height <= max(named, 24) else named]
    is_named = np.arange(points.height) < len(names)
    areas = np.where(is_named | (points.height <= _CROWD), 44, 16)
    colours = [
        theme.colour_of(team) if own else theme.tint(0.3)
        for team, own in zip(points["team"], is_named, strict=True)
    ]
    axes.scatter(x[::-1], y[::-1], areas[::-1], color=colours[::-1], ec=theme.paper, lw=0.5, zorder=7)
    axes.autoscale_view()
    sheet.advance(tall + 0.55)
    label_points(sheet, axes, x, y, areas, surnames(names) if isinstance(ranking, Leaderboard) else names)
    rest = "" if is_named.all() else " Those furthest from them are named."
    return sheet.finish(answer.caption, f"The dashed lines are the medians of all {points.height:,}.{rest}")
