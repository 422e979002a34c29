"""A match: how its threat and chances built up."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from xt_assets.plots.sheet import NO_XG, Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.words import surnames

IS_SHOT, IS_GOAL = pl.col("kind").is_in(["shot", "goal"]), pl.col("kind").is_in(["goal", "own_goal"])
_STROKES = {"home": "solid", "away": (0, (4, 1.2))}


def card() -> dict[str, Any]:
    """A red one."""
    corners = [(-2, -3), (2, -3), (2, 3), (-2, 3), (-2, -3)]
    return {"marker": corners, "color": "#d0021b", "mec": theme.paper, "ms": 13, "ls": ""}


def ball(colour: str) -> dict[str, Any]:
    return {"marker": "o", "color": colour, "mec": theme.ink, "mew": 1.2, "ms": 9, "ls": ""}


def is_without_xg(shots: pl.DataFrame) -> bool:
    return shots.height > 0 and shots["xg"].is_null().all()


def sides_of(match: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """Each side, its team and its colour."""
    names = match["home_team"], match["away_team"]
    return list(zip(("home", "away"), names, theme.sides(*names), strict=True))


def told(incidents: pl.DataFrame, everyone: Sequence[str]) -> list[str]:
    """Each goal or dismissal, as a line under a score gives it. A surname that another there has is not enough."""
    players = list({*incidents["player"], *everyone})
    short = dict(zip(players, surnames(players), strict=True))
    return [
        f"{short[each['player']]}{' sent off' * (each['kind'] == 'dismissal')} {each['minute']}'"
        + (" (own goal)" if each["kind"] == "own_goal" else " (pen)" if each["restart"] == "penalty" else "")
        for each in incidents.iter_rows(named=True)
    ]


def clock(axes: Axes, marks: pl.DataFrame) -> None:
    for start in marks.filter("is_break")["match_second"]:
        axes.axvline(start, color=theme.muted, lw=0.7, zorder=1)
    axes.set_xticks(marks["match_second"].to_list(), marks["label"].to_list())
    axes.set_xlim(0, marks["match_second"][-1])
    axes.tick_params(axis="x", pad=5)


def _label_totals(axes: Axes, totals: list[float], colours: list[str], tall: float) -> None:
    """At the ends of the lines, pushed apart if they would touch."""
    push = max(0.19 / tall * axes.get_ylim()[1] - abs(totals[0] - totals[1]), 0) / 2
    for total, colour, is_higher in zip(
        totals, colours, (totals[0] >= totals[1], totals[0] < totals[1]), strict=True
    ):
        height = total + (push if is_higher else -push)
        look: dict[str, Any] = {"color": theme.written(colour), "weight": "bold", "va": "center"}
        axes.text(1.015, height, f"{total:.2f}", transform=axes.get_yaxis_transform(), **look)


def scorers(sheet: Sheet, match: Mapping[str, Any], incidents: pl.DataFrame, everyone: Sequence[str]) -> None:
    for side, team, colour in sides_of(match):
        if lines := told(incidents.filter(side=side), everyone):
            sheet.paragraph(f"{team}: {', '.join(lines)}", 9.5, theme.written(colour))


def timeline(database: Database, answer: Answer, everyone: Sequence[str]) -> Sheet:
    match, moments, end = answer.about, answer.frame(), 60 * answer.about["minutes"]
    basis, lacks_xg = matrix_note(database, match["matrix_id"]), is_without_xg(moments.filter(IS_SHOT))
    goals, dismissals = moments.filter(IS_GOAL), moments.filter(kind="dismissal")
    sheet = Sheet(f"timeline {match['occasion']}", match["result"], f"{match['when']}. Running totals.")
    sheet.key(
        [(team, {"color": colour, "lw": 2, "ls": _STROKES[side]}) for side, team, colour in sides_of(match)]
        + [("Goal", ball(theme.faint))] * (goals.height > 0)
        + [("Sent off", card())] * (dismissals.height > 0)
    )
    charts = {"xt": "Expected Threat (xT)"} | ({} if lacks_xg else {"xg": "Expected goals (xG)"})
    for amount, heading in charts.items():
        sheet.heading(heading)
        tall = sheet.tall(2.05, 1.3, 5)
        axes, totals = sheet.axes(0.4, 0.32, sheet.inner - 0.9, tall), []
        for side, _, colour in sides_of(match):
            own = moments.filter(pl.col(amount) > 0, side=side)
            times, running = np.r_[0, own["match_second"], end], np.r_[0, own[amount], 0].cumsum()
            axes.step(times, running, where="post", color=colour, lw=1.8, ls=_STROKES[side], clip_on=False)
            for events, look in ((dismissals, card()), (goals, ball(colour))):
                when = events.filter(side=side)["match_second"].to_numpy()
                level = running[times[:-1].searchsorted(when, side="right") - 1]
                axes.plot(when, level, zorder=4, clip_on=False, **look)
            totals.append(running[-1])
        axes.set_ylim(0, 1.06 * max(*totals, 0.1))
        axes.grid(axis="y")
        clock(axes, answer.frame("clock"))
        _label_totals(axes, totals, [colour for *_, colour in sides_of(match)], tall)
        sheet.advance(tall + 0.67)
    scorers(sheet, match, pl.concat([goals, dismissals]), everyone)
    chances = NO_XG if lacks_xg else "xG includes penalties."
    return sheet.finish(answer.caption, f"{match['rated_moves']} {chances}", basis=basis)
