"""A league's teams by contexG and by xG."""

from typing import Any

import numpy as np

from xt_assets.plots.reading import NO_MATRIX, frame
from xt_assets.plots.sheet import Sheet, label_points
from xt_assets.plots.style import BLUE, FAINT, INNER, MUTED, PAPER, styled
from xt_assets.plots.text import league_name
from xt_assets.questions.database import Database

_TEAMS = """
select team, (xg_for - xg_against) / matches as xg, (contexg_for - contexg_against) / matches as contexg, matches
from contexg_teams
where source = $source and league = $league and season = $season
order by abs(xg), team_id
"""


@styled()
def against_xg(database: Database, league: str, held: dict[str, Any]) -> Sheet:
    """`held` has the season, the source and its credit."""
    teams = frame(database, _TEAMS, league=league, source=held["source"], season=held["season"])
    where = f"{league_name(league)} {held['season']}"
    sheet = Sheet(
        f"contexg {where}",
        f"contexG against xG: {where}",
        "For less against. contexG weights a performance by what predicts later results.",
    )
    x, y = teams["xg", "contexg"].to_numpy().T
    low, high = min(x.min(), y.min(), -0.1), max(x.max(), y.max(), 0.1)
    reach = (low - 0.13 * (high - low), high + 0.13 * (high - low))
    side = INNER - 0.7
    axes = sheet.axes(0.65, 0.05, side, side)
    axes.set(xlim=reach, ylim=reach, xlabel="xG difference per match", ylabel="contexG difference per match")
    axes.axline((0, 0), slope=1, color=MUTED, lw=0.8, ls=(0, (4, 3)), zorder=0.8)
    for line in (axes.axhline, axes.axvline):
        line(0, color=FAINT, lw=0.9, zorder=0.5)
    look: dict[str, Any] = {"transform": axes.transAxes, "color": MUTED, "style": "italic", "size": 9.5}
    axes.text(0.02, 0.98, "Better than xG says", va="top", **look)
    axes.text(0.98, 0.02, "Worse than xG says", ha="right", **look)
    axes.scatter(x, y, 48, color=BLUE, ec=PAPER, lw=0.6, zorder=7)
    sheet.advance(side + 0.55)
    label_points(axes, x, y, np.full(len(x), 48), teams["team"].to_list())
    fewest, most = np.sort(teams["matches"])[[0, -1]]
    return sheet.finish(
        f"Matches for each team: {fewest if fewest == most else f'{fewest} to {most}'}. "
        "On the dashed line the two agree.",
        NO_MATRIX,
        held["credit"],
    )
