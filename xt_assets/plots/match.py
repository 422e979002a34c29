"""A match: how its threat and chances built up, and where its shots were."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from xt_assets.plots.pitch import Panel, direction, pitches
from xt_assets.plots.reading import (
    NO_MATRIX,
    NO_XG,
    frame,
    matrix_note,
    rated_actions,
    read_match,
    read_matrix,
)
from xt_assets.plots.sheet import Sheet, label_points
from xt_assets.plots.style import FAINT, INK, INNER, MUTED, PAPER, SIDES, styled
from xt_assets.plots.text import counted, minute, surnames
from xt_assets.questions.database import Database
from xt_resources.tables.matches import PITCH_LENGTH

_SHOTS = """
select
    period, seconds, match_second, type, restart, start_x, start_y, xg,
    coalesce(player, 'Unknown') as player,
    is_home = (type = 'shot') as for_home,
    success or type = 'own_goal' as is_goal
from actions left join appearances using (match_id, player_id)
where match_id = $id and type in ('shot', 'own_goal')
order by action_no
"""
_DISMISSALS = """
select player, off_second as match_second, team_id = home_team_id as for_home
from appearances inner join matches using (match_id)
where match_id = $id and sent_off
order by off_second, player_id
"""
# Each period's first minute on the clock, its usual length, and the break before it.
_PERIODS = {1: (0, 45, "0'"), 2: (45, 45, "HT"), 3: (90, 15, "ET"), 4: (105, 15, "HT")}
_STROKES = ("solid", (0, (4, 1.2)))
_RED_CARD: dict[str, Any] = {
    "marker": [(-2, -3), (2, -3), (2, 3), (-2, 3), (-2, -3)],
    "color": "#b2001d",
    "mec": PAPER,
    "ms": 13,
}
_GOAL: dict[str, Any] = {"marker": "o", "mec": INK, "mew": 1.2, "ms": 9}
_AREA_OF_A_GOAL = 1100  # A marker's area at an xG of 1, in square points.


def _lacks_xg(shots: pl.DataFrame) -> bool:
    return shots.height > 0 and shots["xg"].is_null().all()


def _teams(match: dict[str, Any]) -> list[tuple[bool, str, str]]:
    return [(True, match["home_team"], SIDES[0]), (False, match["away_team"], SIDES[1])]


def _scorers(goals: pl.DataFrame) -> list[str]:
    players = goals["player"].unique(maintain_order=True).to_list()
    short = dict(zip(players, surnames(players), strict=True))
    return [
        f"{short[goal['player']]} {minute(goal['period'], goal['seconds'])}"
        + (" (own goal)" if goal["type"] == "own_goal" else " (pen)" if goal["restart"] == "penalty" else "")
        for goal in goals.iter_rows(named=True)
    ]


def _clock(axes: Axes, starts: pl.DataFrame, end: float) -> None:
    """Time runs on through stoppage time, so the ticks follow each period's own clock."""
    ticks: dict[float, str] = {}
    for period, start in starts.rows():
        first, length, name = _PERIODS[period]
        ticks |= {start + 60 * on: f"{first + on}'" for on in range(15, length, 15)} | {start: name}
        if period > 1:
            axes.axvline(start, color=MUTED, lw=0.7, zorder=1)
    ticks[end] = "FT"
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set_xlim(0, end)
    axes.tick_params(axis="x", pad=5)


def _label_totals(axes: Axes, totals: list[float]) -> None:
    """At the ends of the lines, pushed apart if they would touch."""
    push = max(0.075 * axes.get_ylim()[1] - abs(totals[0] - totals[1]), 0) / 2
    for total, colour, is_higher in zip(
        totals, SIDES, (totals[0] >= totals[1], totals[0] < totals[1]), strict=True
    ):
        height = total + (push if is_higher else -push)
        look: dict[str, Any] = {"color": colour, "weight": "bold", "va": "center"}
        axes.text(1.015, height, f"{total:.2f}", transform=axes.get_yaxis_transform(), **look)


@styled()
def timeline(database: Database, match_id: int) -> Sheet:
    match = read_match(database, match_id)
    matrix, shots = read_matrix(database, match["matrix_id"]), frame(database, _SHOTS, id=match_id)
    actions = rated_actions(database, [match_id], matrix)
    starts = (
        actions.group_by("period")
        .agg(start=(pl.col("match_second") - pl.col("seconds")).min())
        .sort("period")
    )
    dismissals = (
        frame(database, _DISMISSALS, id=match_id)
        .join_asof(starts.sort("start"), left_on="match_second", right_on="start")
        .with_columns(seconds=pl.col("match_second") - pl.col("start"))
    )
    goals, end = shots.filter("is_goal"), 60 * match["minutes"]
    sheet = Sheet(f"timeline {match['name']}", match["result"], f"{match['when']}. Running totals.")
    sheet.key(
        [(team, {"color": colour, "lw": 2, "ls": _STROKES[not home]}) for home, team, colour in _teams(match)]
        + [("Goal", _GOAL | {"color": FAINT, "ls": ""})] * (goals.height > 0)
        + [("Sent off", _RED_CARD | {"ls": ""})] * (dismissals.height > 0)
    )
    threat = actions.select(
        "match_second", amount="gain", for_home=pl.col("team_id") == match["home_team_id"]
    )
    chances = shots.select("match_second", "for_home", amount="xg")
    charts = {"Expected Threat (xT)": threat} | ({} if _lacks_xg(shots) else {"Expected goals (xG)": chances})
    for heading, amounts in charts.items():
        sheet.heading(heading)
        axes, totals = sheet.axes(0.4, 0.32, INNER - 0.9, 2.05), []
        for home, _, colour in _teams(match):
            own = amounts.filter(pl.col("amount") > 0, for_home=home).sort("match_second")
            times, running = np.r_[0, own["match_second"], end], np.r_[0, own["amount"], 0].cumsum()
            axes.step(
                times, running, where="post", color=colour, lw=1.8, ls=_STROKES[not home], clip_on=False
            )
            for events, look in ((dismissals, _RED_CARD), (goals, _GOAL | {"color": colour})):
                when = events.filter(for_home=home)["match_second"].to_numpy()
                level = running[times[:-1].searchsorted(when, side="right") - 1]
                axes.plot(when, level, ls="", zorder=4, clip_on=False, **look)
            totals.append(running[-1])
        axes.set_ylim(0, 1.06 * max(*totals, 0.1))
        axes.grid(axis="y")
        _clock(axes, starts, end)
        _label_totals(axes, totals)
        sheet.advance(2.72)
    for home, team, colour in _teams(match):
        incidents = _scorers(goals.filter(for_home=home)) + [
            f"{surnames([player])[0]} sent off {minute(period, seconds)}"
            for player, period, seconds in dismissals.filter(for_home=home)[
                "player", "period", "seconds"
            ].rows()
        ]
        if incidents:
            sheet.paragraph(f"{team}: {', '.join(incidents)}", 9.5, colour)
    return sheet.finish(
        "xT is the threat added by completed moves, as in the ratings. "
        + (NO_XG if _lacks_xg(shots) else "xG includes penalties."),
        match["caution"],
        matrix_note(matrix),
        database.credit(),
    )


def _draw_shots(panel: Panel, shots: pl.DataFrame, colour: str) -> None:
    """Goals come first in `shots`."""
    x, y = panel.at(*shots["start_x", "start_y"].to_numpy().T)
    areas = (shots["xg"].fill_null(0.05) * _AREA_OF_A_GOAL).clip(lower_bound=10).to_numpy()
    for is_goal, alpha, edge in ((False, 0.15, colour), (True, 0.85, INK)):
        own = (shots["is_goal"] == is_goal).to_numpy()
        panel.axes.scatter(
            x[own],
            y[own],
            areas[own],
            fc=to_rgba(colour, alpha),
            ec=edge,
            lw=1.1,
            zorder=3.8 + is_goal,
            clip_on=False,
        )
    if scorers := _scorers(shots.filter("is_goal")):
        label_points(panel.axes, x, y, areas, scorers)


@styled()
def shot_map(database: Database, match_id: int) -> Sheet:
    match, events = read_match(database, match_id), frame(database, _SHOTS, id=match_id)
    shots = events.filter(type="shot").sort("is_goal", "xg", descending=True, maintain_order=True)
    placed, has_xg = shots.drop_nulls(["start_x", "start_y"]), not _lacks_xg(shots)
    sheet = Sheet(
        f"shots {match['name']}",
        match["result"],
        f"{match['when']}. Each shot{', sized by its xG' if has_xg else ''}.",
    )
    dot: dict[str, Any] = {"marker": "o", "ls": "", "mec": MUTED, "color": FAINT}
    sheet.key(
        [("Goal", dot | {"color": MUTED, "mec": INK, "ms": 9}), ("No goal", dot | {"ms": 9})]
        + [
            (f"{xg:g} xG", dot | {"color": PAPER, "ms": (xg * _AREA_OF_A_GOAL) ** 0.5})
            for xg in (0.03, 0.1, 0.3)
            if has_xg
        ]
    )
    sheet.advance(0.08)
    for is_home, team, colour in _teams(match):
        own = shots.filter(for_home=is_home)
        worth = f"{own['xg'].sum():.2f} xG from " if has_xg else ""
        sheet.heading(team, 0.23, INNER / 2, colour)
        sheet.write(INNER - 0.23, 0.17, worth + counted(own.height, "shot"), ha="right")
        sheet.advance(0.1)
        own = placed.filter(for_home=is_home)
        (panel,) = pitches(sheet, upright=True, from_x=own["start_x"].to_numpy().min(initial=PITCH_LENGTH))
        _draw_shots(panel, own, colour)
        direction(sheet, upright=True)
    unseen = _scorers(events.filter(type="own_goal"))
    return sheet.finish(
        f"Not drawn: {', '.join(unseen)}." if unseen else "",
        match["caution"],
        "" if has_xg else NO_XG,
        NO_MATRIX,
        database.credit(),
    )
