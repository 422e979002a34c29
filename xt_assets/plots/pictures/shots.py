"""Shot maps: both teams' in a match, or a player's or a team's in a season."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import to_rgba

from xt_assets.plots.labels import label_points
from xt_assets.plots.on_axes import OnAxes
from xt_assets.plots.pictures.match import is_without_xg, sides_of
from xt_assets.plots.pitch import Panel, direction, pitches
from xt_assets.plots.sheet import NO_XG, Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.shots import IS_PLACED
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matches.momentum import MatchCharts
from xt_assets.questions.players.shots import SeasonShots
from xt_assets.questions.words import counted
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# A marker's area at an xG of 1, in square points. A season has many more to show.
_IN_A_MATCH, _IN_A_SEASON, _IN_A_CROWD = 1100, 650, 300
_CROWD = 200
_START = ["start_x", "start_y"]
_MEASURES = {"xg": "xG", "psxg": "post-shot xG"}
_Sides = Sequence[tuple[str, str, str]]


def _key(sheet: Sheet, miss: str, goal: str, area: float, measure: str = "xg") -> None:
    dot: dict[str, Any] = {"marker": "o", "ls": "", "mec": theme.muted, "color": theme.paper, "ms": 9}
    sizes = [
        (f"{xg:g} {_MEASURES[measure]}", dot | {"ms": (xg * area * sheet.zoom) ** 0.5})
        for xg in (0.03, 0.1, 0.3)
        if area
    ]
    other = dot | {"color": to_rgba(miss, 0.15), "mec": miss}
    sheet.key([("Goal", dot | {"color": goal, "mec": theme.ink}), ("No goal", other), *sizes])
    sheet.advance(0.06)


def _dots(
    panel: Panel, shots: pl.DataFrame, colours: tuple[str, str], area: float, edge: float
) -> np.ndarray:
    """Draw shots in the colours of a miss and of a goal, and return their areas."""
    x, y = panel.at(*shots[_START].to_numpy().T)
    areas = area * shots["size"].to_numpy()
    for is_goal, face, line in (
        (False, to_rgba(colours[0], 0.15), colours[0]),
        (True, to_rgba(colours[1], 0.88), theme.ink),
    ):
        own = (shots["is_goal"] == is_goal).to_numpy()
        panel.axes.scatter(
            x[own], y[own], areas[own], fc=face, ec=line, lw=edge, zorder=3.8 + is_goal, clip_on=False
        )
    return areas


def _worth(shots: pl.DataFrame) -> str:
    count = counted(shots.height, "shot")
    return count if is_without_xg(shots) else f"{shots['xg'].sum():.2f} xG from {count}"


def _name_scorers(sheet: Sheet, panel: Panel, shots: pl.DataFrame, areas: np.ndarray) -> None:
    order = np.argsort(~shots["is_goal"].to_numpy(), kind="stable")
    if scorers := shots.filter("is_goal")["label"].to_list():
        label_points(sheet, panel.axes, *panel.at(*shots[_START].to_numpy()[order].T), areas[order], scorers)


def _one_above_the_other(sheet: Sheet, sides: _Sides, shots: pl.DataFrame) -> None:
    for side, team, colour in sides:
        own = shots.filter(side=side)
        sheet.heading(team, 0.23, sheet.inner / 2, colour)
        sheet.write(sheet.inner - 0.23, 0.17, _worth(own), ha="right")
        sheet.advance(0.12)
        own = own.drop_nulls("size")
        (panel,) = pitches(sheet, upright=True, from_x=own["start_x"].to_numpy().min(initial=PITCH_LENGTH))
        areas = _dots(panel, own, (colour, colour), _IN_A_MATCH, 1.1)
        direction(sheet, upright=True)
        _name_scorers(sheet, panel, own, areas)


def _end_to_end(sheet: Sheet, sides: _Sides, shots: pl.DataFrame) -> None:
    """Draw both teams on one pitch, with the home team's shots at the left, as its name is in the score."""
    sheet.versus([(team, colour, _worth(shots.filter(side=side))) for side, team, colour in sides])
    (panel,) = pitches(sheet, least=0.9)
    turned = shots.filter(side="home").with_columns(
        start_x=PITCH_LENGTH - pl.col("start_x"), start_y=PITCH_WIDTH - pl.col("start_y")
    )
    placed = [each.drop_nulls("size") for each in (turned, shots.filter(side="away"))]
    area = _IN_A_SEASON * sheet.zoom
    areas = [_dots(panel, own, (c, c), area, 1) for own, (*_, c) in zip(placed, sides, strict=True)]
    sheet.aside("⟵  Direction of attack  ⟶")
    _name_scorers(sheet, panel, pl.concat(placed), np.concatenate(areas))


def draw_both_teams(sheet: Sheet, sides: _Sides, shots: pl.DataFrame) -> str:
    """Draw the shots of a match, and return a note on any own goals."""
    taken = shots.filter(pl.col("result") != "own_goal")
    is_tall = not isinstance(sheet, OnAxes) and (not sheet.shape or sheet.height > sheet.width)
    area = _IN_A_MATCH if is_tall else _IN_A_SEASON
    _key(sheet, theme.muted, theme.muted, 0 if is_without_xg(taken) else area)
    (_one_above_the_other if is_tall else _end_to_end)(sheet, sides, taken)
    unseen = shots.filter(result="own_goal")["label"].to_list()
    return f"Not drawn: {', '.join(unseen)}." if unseen else ""


def draw_one_goal(sheet: Sheet, shots: pl.DataFrame, team: str, measure: str = "xg") -> str:
    """Draw shots at one goal, under their totals, and return a note on the penalties and any that are not drawn."""
    totals = {"Shots": f"{shots.height:,}", "Goals": f"{shots['is_goal'].sum():,}"}
    if not shots["xg"].has_nulls():
        totals |= {"xG": f"{shots['xg'].sum():.1f}", "xG per shot": f"{shots['xg'].to_numpy().mean():.2f}"}
    if measure == "psxg" and not shots["psxg"].has_nulls():
        totals["Post-shot xG"] = f"{shots['psxg'].sum():.1f}"
    sheet.figures(totals)
    # Post-shot xG runs much higher, and at full size the circles would hide each other.
    area = _IN_A_CROWD if shots.height > _CROWD or measure == "psxg" else _IN_A_SEASON
    colour, drawn = theme.colour_of(team), shots.drop_nulls("size")
    _key(sheet, theme.muted, colour, 0 if shots[measure].is_null().all() else area, measure)
    (panel,) = pitches(sheet, upright=True, from_x=drawn["start_x"].to_numpy().min(initial=PITCH_LENGTH))
    _dots(panel, drawn, (theme.muted, colour), area * sheet.zoom, 0.6)
    direction(sheet, upright=True)
    notes = []
    if (penalties := shots.filter("is_penalty")).height:
        notes.append(
            f"Includes {counted(penalties.height, 'penalty', 'penalties')}, {penalties['is_goal'].sum()} scored."
        )
    if far := shots.filter(IS_PLACED).height - drawn.height:
        notes.append(f"Counted but not drawn: {counted(far, 'shot')} from behind halfway.")
    return " ".join(notes)


def of_a_match(answer: MatchCharts) -> Sheet:
    match, shots = answer.match, answer.frame("shots")
    has_xg = not is_without_xg(shots.drop_nulls("size"))
    sheet = Sheet(
        f"shots {match['occasion']}",
        match["result"],
        f"{match['when']}. Each shot{', sized by its xG' if has_xg else ''}.",
    )
    note = draw_both_teams(sheet, sides_of(match), shots)
    return sheet.finish(replace(answer.caption, matrix_id=None), note, "" if has_xg else NO_XG)


def of_a_season(subject: Subject, answer: SeasonShots, against: bool) -> Sheet:
    shots, measure = answer.frame(), answer.sized_by
    what = "shots on target faced" if measure == "psxg" else "shots conceded" if against else "shots"
    whose = "" if subject.kind == "team" else f"{subject.teams}. "
    sized = "" if shots[measure].is_null().all() else f", sized by its {_MEASURES[measure]}"
    sheet = Sheet(
        f"{what} {subject.name[:40]} {subject.occasion}",
        f"{subject.name}: {what}",
        f"{whose}{subject.when}. Each shot{sized}.",
    )
    note = draw_one_goal(sheet, shots, subject.teams, measure)
    return sheet.finish(answer.caption, note, NO_XG if answer.xg is None else "")
