"""A league's table, its points beside those expected, its forecast, and the race so far."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from xt_assets.plots.colours import ink_on, mixed
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.plots.text import fixed, shorten
from xt_assets.questions.answer import Answer
from xt_assets.questions.competitions.forecast import CHANCES, RACES, SeasonForecast, contenders
from xt_assets.questions.competitions.league_table import LeagueTable
from xt_assets.questions.words import as_chance, signed
from xt_resources.errors import XtError

Record = Mapping[str, Any]
_ROW, _LEAST, _NAMES = 0.27, 0.19, 1.75  # Inches.
_CENTRED: dict[str, Any] = {"va": "center", "ha": "center", "size": 9.5}
_TABLE = {"P": "played", "W": "won", "D": "drawn", "L": "lost", "GD": "goal_difference", "Pts": "points"}
_CHANCE_NAMES = dict(zip(CHANCES, ("Title", "Top four", "Down", "Play-off"), strict=True))
_PRINTED = (
    "Only the score",
    "Points deducted",
    "It leaves out",
    "It is assumed",
    "The title is",
    "Matches whose",
)
_XPTS = "Expected points (xPts) are what each match's chances were worth."


def _sheet(kind: str, where: object, title: str, subtitle: str, answer: Answer) -> Sheet:
    return Sheet(
        f"{kind} {where}", f"{where}: {title}", " ".join([subtitle, *answer.caption.cautions]).strip()
    )


def _finish(sheet: Sheet, answer: Answer, *notes: str) -> Sheet:
    """Print only those of the answer's notes that bear on its figures. The rules of the table go in the caption."""
    shown = [note for note in answer.caption.notes if note.startswith(_PRINTED)]
    rules = " ".join(note for note in answer.caption.notes if note not in shown)
    return sheet.finish(replace(answer.caption, notes=shown), *notes, basis=rules)


def _headings(sheet: Sheet, places: Mapping[str, float], first: str = "") -> None:
    sheet.write(0, 0.1, first, va="center", size=SMALL, weight="bold")
    for heading, left in places.items():
        sheet.write(left, 0.1, heading, **_CENTRED | {"size": 8.5, "color": theme.muted})
    sheet.advance(0.22)


def _name(sheet: Sheet, step: float, place: object, team: str) -> None:
    sheet.rule()
    sheet.write(0.2, step / 2, str(place), **_CENTRED | {"ha": "right", "color": theme.muted})
    sheet.squeeze(0.3, step / 2, team, _NAMES - 0.35, 9.5, va="center", weight="bold")


def _cell(
    sheet: Sheet, left: float, step: float, width: float, text: str, colour: str, size: float = 9.5
) -> None:
    """Write on a patch of colour."""
    ends = (left - width / 2, left + width / 2), (step / 2, step / 2)
    sheet.line(*ends, color=colour, lw=72 * min(0.84 * step, 1.1 * width), solid_capstyle="butt")
    sheet.write(left, step / 2, text, **_CENTRED | {"color": ink_on(colour), "size": size})


def table(answer: LeagueTable, venue: str | None) -> Sheet:
    lines = answer.records()
    sheet = _sheet(
        f"table {venue or ''}", answer.of, f"the {venue} table" if venue else "the table", "", answer
    )
    has_xg = any(line["expected_points"] is not None for line in lines)
    headings = [*_TABLE, *(("xPts", "+/−") if has_xg else ())]
    width = (sheet.inner - _NAMES - 1.1) / len(headings)
    places = {heading: _NAMES + (at + 0.5) * width for at, heading in enumerate(headings)}
    step = sheet.rows(len(lines), _ROW, _LEAST)
    shades = {"W": theme.main, "L": theme.accent}
    for line in lines:
        if line["rank"] == 1:
            group = f"Group {line['group_name']}" if line.get("group_name") else ""
            _headings(sheet, places | {"Form": sheet.inner - 0.5}, group)
        _name(sheet, step, line["rank"], line["team"] + ("*" if line["points_deducted"] else ""))
        cells = {heading: fixed(line[name], 0) for heading, name in _TABLE.items()}
        cells["GD"] = signed(line["goal_difference"], 0)
        if line["expected_points"] is not None:
            cells |= {
                "xPts": fixed(line["expected_points"], 1),
                "+/−": signed(line["points_over_expected"], 1),
            }
        for heading, text in cells.items():
            sheet.write(
                places[heading], step / 2, text, weight="bold" if heading == "Pts" else "normal", **_CENTRED
            )
        for at, result in enumerate(line["form"] or ""):
            _cell(
                sheet, sheet.inner - 0.88 + 0.19 * at, step, 0.16, result, shades.get(result, theme.faint), 7
            )
        sheet.advance(step)
    return _finish(sheet, answer, _XPTS if has_xg else "", "Form has the latest match on the right.")


def points(answer: LeagueTable) -> Sheet:
    lines = [line for line in answer.records() if line["expected_points"] is not None]
    if not lines:
        raise XtError(f"{answer.of} has no expected points, which need xG.")
    lines.sort(key=lambda line: -line["expected_points"])
    sheet = _sheet(
        "points", answer.of, "points and expected points", "In the order of expected points.", answer
    )
    dot: dict[str, Any] = {"marker": "o", "ls": "", "ms": 7}
    ring = dot | {"color": theme.paper, "mec": theme.muted}
    sheet.key(
        [
            ("Expected", ring),
            ("Won more", dot | {"color": theme.main}),
            ("Won fewer", dot | {"color": theme.accent}),
        ]
    )
    places = {"Pts": sheet.inner - 1.2, "xPts": sheet.inner - 0.72, "+/−": sheet.inner - 0.22}
    _headings(sheet, places)
    step = sheet.rows(len(lines), _ROW, _LEAST)
    axes = sheet.axes(_NAMES, 0, sheet.inner - _NAMES - 1.5, step * len(lines))
    axes.set(ylim=(len(lines) - 0.5, -0.5), yticks=[])
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    for at, line in enumerate(lines):
        won, expected, gap = line["points"], line["expected_points"], line["points_over_expected"]
        colour = theme.main if won >= expected else theme.accent
        axes.plot([expected, won], [at, at], color=colour, lw=2)
        axes.plot(expected, at, **ring)
        axes.plot(won, at, color=colour, **dot)
        _name(sheet, step, at + 1, line["team"])
        for left, text in zip(
            places.values(), (fixed(won, 0), fixed(expected, 1), signed(gap, 1)), strict=True
        ):
            sheet.write(left, step / 2, text, **_CENTRED)
        sheet.advance(step)
    sheet.advance(0.28)
    return _finish(sheet, answer, _XPTS)


def forecast(answer: SeasonForecast, day: str) -> Sheet:
    lines = answer.records()
    said = f"As it stood on {day}." if day else ""
    sheet = _sheet(f"forecast {day}", answer.of, "how will it end?", said, answer)
    order = ("title", "top_four", "relegation_play_off", "relegation")
    chances = [name for name in order if any(line[name] for line in lines)]
    places = {
        _CHANCE_NAMES[name]: sheet.inner - 0.62 * (len(chances) - at - 0.5) for at, name in enumerate(chances)
    }
    start, end = _NAMES + 1.3, sheet.inner - 0.62 * len(chances) - 0.3
    figures = {"P": _NAMES + 0.15, "Pts": _NAMES + 0.5, "Final": _NAMES + 0.9}
    _headings(sheet, figures | {"90% range": (start + end) / 2} | places)
    step = sheet.rows(len(lines), _ROW, _LEAST)
    reach = min(line["final_low"] for line in lines), max(line["final_high"] for line in lines) + 1e-9
    for at, line in enumerate(lines, 1):
        _name(sheet, step, at, line["team"])
        for left, name in zip(figures.values(), ("played", "points", "final_points"), strict=True):
            weight = "bold" if name == "final_points" else "normal"
            sheet.write(left, step / 2, fixed(line[name], 0), weight=weight, **_CENTRED)
        ends = [line["final_low"], line["final_high"]]
        low, high, middle = np.interp([*ends, line["final_points"]], reach, (start + 0.1, end))
        sheet.line((low, high), (step / 2, step / 2), color=theme.tint(0.3), lw=4, solid_capstyle="butt")
        sheet.line((middle,), (step / 2,), color=theme.colour_of(line["team"]), marker="o", ms=4.5)
        for left, side, value in ((low - 0.05, "right", ends[0]), (high + 0.05, "left", ends[1])):
            sheet.write(
                left, step / 2, fixed(value, 0), **_CENTRED | {"ha": side, "size": 7, "color": theme.muted}
            )
        for name, left in zip(chances, places.values(), strict=True):
            if line[name]:
                shade = mixed(theme.paper, theme.accent if "relegation" in name else theme.main, line[name])
                _cell(sheet, left, step, 0.58, str(as_chance(line[name])), shade)
        sheet.advance(step)
    return _finish(
        sheet,
        answer,
        "The rest of the season is played out many times. Final is the average, and a blank never came up.",
    )


def _apart(heights: Sequence[float], gap: float) -> list[float]:
    """Move labels, the highest first, until none is on another or outside the chart."""
    placed = list(heights)
    for at in reversed(range(len(placed) - 1)):
        placed[at] = max(placed[at], placed[at + 1] + gap)
    for at in range(len(placed)):
        placed[at] = min(placed[at], placed[at - 1] - gap if at else 1)
    return placed


def race(answer: SeasonForecast, chance: str, day: str) -> Sheet:
    rows = answer.records("race")
    teams = contenders(rows, chance)
    if not teams or len(teams[0]) < 2:
        raise XtError(f"{answer.of} has no such race to draw yet.")
    title, meaning = RACES[chance]
    sheet = _sheet(f"race {chance} {day}", answer.of, title, f"{meaning}, after each round.", answer)
    tall = sheet.tall(4, 2.6, 6.5)
    axes = sheet.axes(0.5, 0.1, sheet.inner - 2.35, tall)
    numbers = [each["round"] for each in teams[0]]
    ticks = sorted(
        {*range(0, len(numbers) - 1 - len(numbers) // 12, max(len(numbers) // 7, 1)), len(numbers) - 1}
    )
    axes.set(xlim=(0, len(numbers) - 1), ylim=(0, 1), xlabel="Round")
    axes.set_xticks(ticks, [str(numbers[at] or "Start") for at in ticks])
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="y")
    heights = _apart([own[-1][chance] for own in teams], 0.2 / tall)
    for own, usual, height in zip(teams, theme.series, heights, strict=False):
        colour = (theme.kit(own[-1]["team"]) or [usual])[0]
        axes.plot([each[chance] for each in own], color=colour, lw=2.2, clip_on=False)
        label = f"{shorten(own[-1]['team'], 1.25, SMALL, 'bold')} {as_chance(own[-1][chance])}"
        look: dict[str, Any] = {
            "size": SMALL,
            "weight": "bold",
            "color": theme.written(colour),
            "va": "center",
        }
        axes.annotate(
            label, (1, height), (6, 0), xycoords="axes fraction", textcoords="offset points", **look
        )
    sheet.advance(tall + 0.6)
    return _finish(
        sheet,
        answer,
        "Each forecast plays out the rest of the season from the results up to then. The main contenders are shown.",
    )
