"""Shot maps: both teams' in a match, or a player's or a team's in a season."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import to_rgba

from xt_assets.plots.labels import label_points
from xt_assets.plots.pictures.match import IS_GOAL, IS_SHOT, is_without_xg, sides_of, told
from xt_assets.plots.pitch import Panel, direction, pitches
from xt_assets.plots.sheet import NO_XG, Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.questions.answer import Answer
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.words import counted
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# A marker's area at an xG of 1, in square points. A season has many more to show.
_IN_A_MATCH, _IN_A_SEASON, _IN_A_CROWD = 1100, 650, 300
_CROWD = 200
_START = ["start_x", "start_y"]


def _key(sheet: Sheet, miss: str, goal: str, area: float | None) -> None:
    dot: dict[str, Any] = {"marker": "o", "ls": "", "mec": theme.muted, "color": theme.paper, "ms": 9}
    sizes = [(f"{xg:g} xG", dot | {"ms": (xg * area) ** 0.5}) for xg in (0.03, 0.1, 0.3) if area]
    other = dot | {"color": to_rgba(miss, 0.15), "mec": miss}
    sheet.key([("Goal", dot | {"color": goal, "mec": theme.ink}), ("No goal", other), *sizes])
    sheet.advance(0.06)


def _dots(
    panel: Panel, shots: pl.DataFrame, colours: tuple[str, str], area: float, edge: float
) -> np.ndarray:
    """In the colours of a miss and of a goal. Returns their areas."""
    x, y = panel.at(*shots[_START].to_numpy().T)
    areas = (shots["xg"].fill_null(0.05) * area).clip(lower_bound=area / 110).to_numpy()
    for is_goal, face, line in (
        (False, to_rgba(colours[0], 0.15), colours[0]),
        (True, to_rgba(colours[1], 0.88), theme.ink),
    ):
        own = (shots["is_goal"] == is_goal).to_numpy()
        panel.axes.scatter(
            x[own], y[own], areas[own], fc=face, ec=line, lw=edge, zorder=3.8 + is_goal, clip_on=False
        )
    return areas


def _worth(shots: pl.DataFrame, has_xg: bool) -> str:
    return (f"{shots['xg'].sum():.2f} xG from " if has_xg else "") + counted(shots.height, "shot")


def _named(sheet: Sheet, panel: Panel, shots: pl.DataFrame, areas: np.ndarray, everyone: list[str]) -> None:
    """The scorers."""
    order = np.argsort(~shots["is_goal"].to_numpy(), kind="stable")
    if scorers := told(shots.filter("is_goal"), everyone):
        label_points(sheet, panel.axes, *panel.at(*shots[_START].to_numpy()[order].T), areas[order], scorers)


def _one_above_the_other(sheet: Sheet, answer: Answer, shots: pl.DataFrame, everyone: list[str]) -> None:
    for side, team, colour in sides_of(answer.about):
        own = shots.filter(side=side)
        sheet.heading(team, 0.23, sheet.inner / 2, colour)
        sheet.write(sheet.inner - 0.23, 0.17, _worth(own, not is_without_xg(shots)), ha="right")
        sheet.advance(0.12)
        own = own.drop_nulls(_START)
        (panel,) = pitches(sheet, upright=True, from_x=own["start_x"].to_numpy().min(initial=PITCH_LENGTH))
        areas = _dots(panel, own, (colour, colour), _IN_A_MATCH, 1.1)
        direction(sheet, upright=True)
        _named(sheet, panel, own, areas, everyone)


def _end_to_end(sheet: Sheet, answer: Answer, shots: pl.DataFrame, everyone: list[str]) -> None:
    """On one pitch, with the home team's at the left, as its name is in the score."""
    sides, half = sides_of(answer.about), sheet.inner / 2
    for (side, team, colour), left, align in zip(
        sides, (half - 0.2, half + 0.2), ("right", "left"), strict=True
    ):
        sheet.heading(team, left, half - 0.3, colour, align)
        sheet.write(left, 0.36, _worth(shots.filter(side=side), not is_without_xg(shots)), ha=align, size=9.5)
    sheet.advance(0.36)
    (panel,) = pitches(sheet, least=0.9)
    turned = shots.filter(side="home").with_columns(
        start_x=PITCH_LENGTH - pl.col("start_x"), start_y=PITCH_WIDTH - pl.col("start_y")
    )
    placed = [each.drop_nulls(_START) for each in (turned, shots.filter(side="away"))]
    areas = [_dots(panel, own, (c, c), _IN_A_SEASON, 1) for own, (*_, c) in zip(placed, sides, strict=True)]
    sheet.write(half, 0.11, "⟵  Direction of attack  ⟶", size=SMALL, color=theme.muted, ha="center")
    sheet.advance(0.2)
    _named(sheet, panel, pl.concat(placed), np.concatenate(areas), everyone)


def of_a_match(answer: Answer, everyone: list[str]) -> Sheet:
    match, events = answer.about, answer.frame().with_columns(is_goal=IS_GOAL)
    shots = events.filter(IS_SHOT).sort("xg", descending=True, maintain_order=True)
    has_xg = not is_without_xg(shots)
    sheet = Sheet(
        f"shots {match['occasion']}",
        match["result"],
        f"{match['when']}. Each shot{', sized by its xG' if has_xg else ''}.",
    )
    is_tall = not sheet.shape or sheet.height > sheet.width
    _key(sheet, theme.muted, theme.muted, has_xg * (_IN_A_MATCH if is_tall else _IN_A_SEASON))
    (_one_above_the_other if is_tall else _end_to_end)(sheet, answer, shots, everyone)
    unseen = told(events.filter(kind="own_goal"), everyone)
    return sheet.finish(
        answer.caption, f"Not drawn: {', '.join(unseen)}." if unseen else "", "" if has_xg else NO_XG
    )


def of_a_season(subject: Subject, answer: Answer, against: bool) -> Sheet:
    shots, about = answer.frame().sort("xg", descending=True, maintain_order=True), answer.about
    is_keeper, has_xg = against and subject.kind == "player", about["xg"] is not None
    what = "shots on target faced" if is_keeper else "shots conceded" if against else "shots"
    whose = "" if subject.kind == "team" else f"{subject.teams}. "
    sheet = Sheet(
        f"{what} {subject.name[:40]} {subject.occasion}",
        f"{subject.name}: {what}",
        f"{whose}{subject.when}. Each shot{', sized by its xG' if has_xg else ''}.",
    )
    totals = {"Shots": f"{about['shots']:,}", "Goals": f"{about['goals']:,}"}
    if has_xg:
        totals |= {"xG": f"{about['xg']:.1f}", "xG per shot": f"{about['xg'] / about['shots']:.2f}"}
    if is_keeper and about["psxg"] is not None:
        totals["Post-shot xG"] = f"{about['psxg']:.1f}"
    sheet.figures(totals)
    colour, area = theme.colour_of(subject.teams), _IN_A_CROWD if shots.height > _CROWD else _IN_A_SEASON
    _key(sheet, theme.muted, colour, has_xg * area)
    # One hopeful shot from a player's own half would halve the size of the box.
    placed = shots.drop_nulls(_START)
    drawn = placed.filter((pl.col("start_x") > PITCH_LENGTH / 2) | pl.col("is_goal"))
    (panel,) = pitches(sheet, upright=True, from_x=drawn["start_x"].to_numpy().min(initial=PITCH_LENGTH))
    _dots(panel, drawn, (theme.muted, colour), area, 0.6)
    direction(sheet, upright=True)
    scored, far = shots.filter("is_penalty", "is_goal").height, placed.height - drawn.height
    return sheet.finish(
        answer.caption,
        f"Includes {counted(about['penalties'], 'penalty', 'penalties')}, {scored} scored."
        * bool(about["penalties"]),
        f"Counted but not drawn: {counted(far, 'shot')} from behind halfway." * bool(far),
        "" if has_xg else NO_XG,
    )
