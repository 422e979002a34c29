"""A match: how its threat and chances built up, and where its shots were."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from xt_assets.plots.pitch import Panel, direction, pitches
from xt_assets.plots.sheet import NO_XG, Sheet, label_points
from xt_assets.plots.style import FAINT, INK, INNER, MUTED, PAPER, SIDES, styled
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.surfaces import matrix_note
from xt_assets.questions.words import counted, surnames
from xt_resources.tables.matches import PITCH_LENGTH

_IS_SHOT, _IS_GOAL = pl.col("kind").is_in(["shot", "goal"]), pl.col("kind").is_in(["goal", "own_goal"])
_STROKES = {"home": "solid", "away": (0, (4, 1.2))}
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


def _teams(match: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    return [("home", match["home_team"], SIDES[0]), ("away", match["away_team"], SIDES[1])]


def _told(incidents: pl.DataFrame) -> list[str]:
    """Each goal or dismissal, as a line under a score gives it."""
    players = incidents["player"].unique(maintain_order=True).to_list()
    short = dict(zip(players, surnames(players), strict=True))
    return [
        f"{short[each['player']]}{' sent off' * (each['kind'] == 'dismissal')} {each['minute']}'"
        + (" (own goal)" if each["kind"] == "own_goal" else " (pen)" if each["restart"] == "penalty" else "")
        for each in incidents.iter_rows(named=True)
    ]


def _clock(axes: Axes, marks: pl.DataFrame) -> None:
    for start in marks.filter("is_break")["match_second"]:
        axes.axvline(start, color=MUTED, lw=0.7, zorder=1)
    axes.set_xticks(marks["match_second"].to_list(), marks["label"].to_list())
    axes.set_xlim(0, marks["match_second"][-1])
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
def timeline(database: Database, answer: Answer) -> Sheet:
    match, moments, end = answer.about, answer.frame(), 60 * answer.about["minutes"]
    basis, lacks_xg = matrix_note(database, match["matrix_id"]), _lacks_xg(moments.filter(_IS_SHOT))
    goals, dismissals = moments.filter(_IS_GOAL), moments.filter(kind="dismissal")
    sheet = Sheet(f"timeline {match['occasion']}", match["result"], f"{match['when']}. Running totals.")
    sheet.key(
        [(team, {"color": colour, "lw": 2, "ls": _STROKES[side]}) for side, team, colour in _teams(match)]
        + [("Goal", _GOAL | {"color": FAINT, "ls": ""})] * (goals.height > 0)
        + [("Sent off", _RED_CARD | {"ls": ""})] * (dismissals.height > 0)
    )
    charts = {"xt": "Expected Threat (xT)"} | ({} if lacks_xg else {"xg": "Expected goals (xG)"})
    for amount, heading in charts.items():
        sheet.heading(heading)
        axes, totals = sheet.axes(0.4, 0.32, INNER - 0.9, 2.05), []
        for side, _, colour in _teams(match):
            own = moments.filter(pl.col(amount) > 0, side=side)
            times, running = np.r_[0, own["match_second"], end], np.r_[0, own[amount], 0].cumsum()
            axes.step(times, running, where="post", color=colour, lw=1.8, ls=_STROKES[side], clip_on=False)
            for events, look in ((dismissals, _RED_CARD), (goals, _GOAL | {"color": colour})):
                when = events.filter(side=side)["match_second"].to_numpy()
                level = running[times[:-1].searchsorted(when, side="right") - 1]
                axes.plot(when, level, ls="", zorder=4, clip_on=False, **look)
            totals.append(running[-1])
        axes.set_ylim(0, 1.06 * max(*totals, 0.1))
        axes.grid(axis="y")
        _clock(axes, answer.frame("clock"))
        _label_totals(axes, totals)
        sheet.advance(2.72)
    for side, team, colour in _teams(match):
        if incidents := _told(pl.concat([goals, dismissals]).filter(side=side)):
            sheet.paragraph(f"{team}: {', '.join(incidents)}", 9.5, colour)
    chances = NO_XG if lacks_xg else "xG includes penalties."
    return sheet.finish(answer.caption, f"{match['rated_moves']} {chances}", basis=basis)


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
    if scorers := _told(shots.filter("is_goal")):
        label_points(panel.axes, x, y, areas, scorers)


@styled()
def shot_map(answer: Answer) -> Sheet:
    match, events = answer.about, answer.frame().with_columns(is_goal=_IS_GOAL)
    shots = events.filter(_IS_SHOT).sort("is_goal", "xg", descending=True, maintain_order=True)
    placed, has_xg = shots.drop_nulls(["start_x", "start_y"]), not _lacks_xg(shots)
    sheet = Sheet(
        f"shots {match['occasion']}",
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
    for side, team, colour in _teams(match):
        own = shots.filter(side=side)
        worth = f"{own['xg'].sum():.2f} xG from " if has_xg else ""
        sheet.heading(team, 0.23, INNER / 2, colour)
        sheet.write(INNER - 0.23, 0.17, worth + counted(own.height, "shot"), ha="right")
        sheet.advance(0.1)
        own = placed.filter(side=side)
        (panel,) = pitches(sheet, upright=True, from_x=own["start_x"].to_numpy().min(initial=PITCH_LENGTH))
        _draw_shots(panel, own, colour)
        direction(sheet, upright=True)
    unseen = _told(events.filter(kind="own_goal"))
    return sheet.finish(
        answer.caption, f"Not drawn: {', '.join(unseen)}." if unseen else "", "" if has_xg else NO_XG
    )
