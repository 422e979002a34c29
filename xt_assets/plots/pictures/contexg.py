"""A league's teams by contexG and by xG."""

from typing import Any

import numpy as np
import polars as pl

from xt_assets.plots.labels import label_points
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.teams.contexg import TeamsAgainstXg
from xt_assets.questions.words import league_name


def _reach(values: np.ndarray) -> tuple[float, float]:
    low, high = min(values.min(), -0.1), max(values.max(), 0.1)
    return low - 0.13 * (high - low), high + 0.13 * (high - low)


def scatter(answer: TeamsAgainstXg) -> Sheet:
    teams, asked = answer.frame().sort(pl.col("xg_difference").abs(), "team"), answer.asked
    where = f"{league_name(asked.leagues[0])} {asked.season}"
    sheet = Sheet(
        f"contexg {where}",
        f"contexG against xG: {where}",
        "For less against. contexG weights a performance by what predicts later results.",
    )
    x, y = teams["xg_difference", "value"].to_numpy().T
    side = sheet.inner - 0.7
    tall = sheet.tall(side, 4, 1.3 * side)
    axes = sheet.axes(0.65, 0.05, side, tall)
    axes.set(
        xlim=_reach(x),
        ylim=_reach(y),
        xlabel="xG difference per match",
        ylabel="contexG difference per match",
    )
    axes.axline(
        (0, answer.intercept),
        slope=answer.slope,
        color=theme.muted,
        lw=0.8,
        ls=(0, (4, 3)),
        zorder=0.8,
    )
    for line in (axes.axhline, axes.axvline):
        line(0, color=theme.faint, lw=0.9, zorder=0.5)
    look: dict[str, Any] = {"transform": axes.transAxes, "color": theme.muted, "style": "italic", "size": 9.5}
    axes.text(0.02, 0.98, "Better than xG says", va="top", **look)
    axes.text(0.98, 0.02, "Worse than xG says", ha="right", **look)
    axes.scatter(
        x, y, 48, color=[theme.colour_of(team) for team in teams["team"]], ec=theme.paper, lw=0.6, zorder=7
    )
    sheet.advance(tall + 0.55)
    label_points(sheet, axes, x, y, np.full(len(x), 48), teams["team"].to_list())
    fewest, most = np.sort(teams["matches"])[[0, -1]]
    return sheet.finish(
        answer.caption,
        f"Matches for each team: {fewest if fewest == most else f'{fewest} to {most}'}. The two measures differ in "
        "scale, so the dashed line is the league's trend: the contexG that usually goes with each xG.",
        f"contexG has {'its built-in' if answer.is_prior else 'fitted'} weights.",
    )
