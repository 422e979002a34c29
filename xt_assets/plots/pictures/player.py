"""A player: their most threatening moves, and how they compare with others in their role."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from xt_assets.plots.pitch import direction, line_of, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import TEXT, theme
from xt_assets.plots.text import fixed, shorten
from xt_assets.questions.answer import Answer
from xt_assets.questions.charts.player import MOVE_NAMES, cost_note, move_arrows
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.players.player_seasons import standing
from xt_assets.questions.words import counted, league_name
from xt_resources.ratings import BY_METRIC

_ROW, _NARROWEST = 0.25, 5.0  # Inches.


def which_moves(moves: pl.DataFrame, best: pl.DataFrame) -> str:
    """Say how much of all the moves' worth the best of them have."""
    total = moves["worth"].sum()
    if best.height == moves.height:
        return f"{counted(best.height, 'move')} added threat, worth {total:.2f} xT."
    return (
        f"The {best.height} moves that added most threat, worth {best['worth'].sum():.2f} of {total:.2f} xT."
    )


def draw_moves(sheet: Sheet, best: pl.DataFrame) -> str:
    """Draw the rows of `move_arrows`, and return a note on how to read them."""
    sheet.key(
        [
            (f"{name} ({best.filter(type=kind).height})", line_of(kind) | {"lw": 2})
            for kind, name in MOVE_NAMES.items()
            if kind in best["type"]
        ]
    )
    deepest = best["start_x", "end_x"].to_numpy().min(initial=105)
    upright = sheet.is_tall or deepest > 40
    (panel,) = pitches(sheet, upright=upright, from_x=deepest)
    for kind, x0, y0, x1, y1, weight in best["type", "start_x", "start_y", "end_x", "end_y", "weight"].rows():
        width = (0.9 + 2 * weight) * sheet.zoom
        panel.arrow((x0, y0), (x1, y1), width, alpha=0.65 + 0.35 * weight, **line_of(kind))
    direction(sheet, upright=upright)
    worth = best["worth"]
    return f"A heavier arrow added more, from {worth[0]:.3f} to {worth[-1]:.3f} xT." if best.height else ""


def threat_map(database: Database, player: Subject, answer: Answer, limit: int) -> Sheet:
    best = move_arrows(moves := answer.frame(), limit)
    sheet = Sheet(
        f"player {player.name[:40]} {player.occasion}",
        f"{player.name}: threatening passes and carries",
        f"{player.teams}. {player.when}, {counted(round(player.minutes), 'minute')}. {which_moves(moves, best)}",
    )
    note = draw_moves(sheet, best)
    return sheet.finish(answer.caption, note, basis=matrix_note(database, player.matrix_id))


def percentile_bars(axes: Axes, rows: list[dict[str, Any]]) -> None:
    at, ranks = np.arange(len(rows)), np.array([row["percentile"] or 0 for row in rows])
    axes.barh(at, 100, height=0.64, color=theme.tint(0.07))
    axes.barh(at, ranks, height=0.64, color=theme.amounts(0.28 + 0.004 * ranks))
    axes.axvline(50, color=theme.ink, lw=0.7, ls=(0, (2, 2)))
    axes.set(xlim=(0, 100), ylim=(len(rows) - 0.5, -0.5))
    axes.set_axis_off()


def _family(sheet: Sheet, rows: list[dict[str, Any]]) -> None:
    step = sheet.rows(len(rows), _ROW, 0.19)
    percentile_bars(sheet.axes(3.45, 0, sheet.inner - 3.8, step * len(rows)), rows)
    for row in rows:
        rating = BY_METRIC[row["metric"]]
        sheet.write(0, step / 2, shorten(rating.label, 2.6, TEXT) + "*" * rating.is_lower_better, va="center")
        sheet.write(
            3.25, step / 2, fixed(row["value"], rating.decimals), ha="right", va="center", color=theme.muted
        )
        sheet.write(sheet.inner, step / 2, str(row["percentile"]), ha="right", va="center", weight="bold")
        sheet.advance(step)


def profile(database: Database, player: Subject, answer: Answer, everything: bool, facts: str = "") -> Sheet:
    """`answer` is what `xt player` gives for one season."""
    [season] = answer.records("seasons")
    sheet = Sheet(
        f"profile {player.name[:40]} {player.occasion}",
        f"{season['player']}: percentile profile",
        f"{season['team']}, {league_name(season['league'])} {season['season']}, {season['minutes']:,.0f} minutes. "
        + f"{facts[:300]} {standing(season)}".strip(),
    )
    families = defaultdict(list)
    for row in answer.records("profile"):
        if row["value"] is not None and (everything or row["in_profile"]):
            families[BY_METRIC[row["metric"]].family].append(row)
    for column in sheet.columns(list(families.items()), _NARROWEST, lambda family: len(family[1]) + 2):
        sheet.write(3.25, 0.17, "Per 90", ha="right", color=theme.muted, size=9.5)
        sheet.write(3.45, 0.17, "Percentile", color=theme.muted, size=9.5)
        for family, rows in column:
            sheet.heading(family, width=2.6)
            sheet.advance(0.27)
            _family(sheet, rows)
            sheet.advance(0.08)
    costs = cost_note(row["metric"] for rows in families.values() for row in rows)
    return sheet.finish(
        replace(answer.caption, notes=()),  # They are about ages, which are not drawn.
        f"The dashed line is the median player. {costs}".strip(),
        basis=matrix_note(database, answer.caption.matrix_id),
    )
