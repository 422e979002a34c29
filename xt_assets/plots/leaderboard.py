"""A leaderboard with error bars. xT is split into passes, carries and take-ons."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import INK, INNER, MOVE_NAMES, MOVES, MUTED, PAPER, SKY, styled
from xt_assets.plots.text import plural, shorten
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import Database
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.surfaces import matrix_note
from xt_assets.questions.top import top
from xt_assets.questions.words import league_name

_SPLIT = ("xt", "possession_adjusted_xt")
_ROW, _NAMES = 0.34, 2.3  # Inches.
_LUCK = "Intervals show how much a figure rests on luck. Where they overlap much, the order is uncertain."
_OBSERVED: dict[str, Any] = {"color": INK, "marker": "o", "ms": 5, "mfc": PAPER, "lw": 0}


def _split(database: Database, asked: Ranking, rows: pl.DataFrame) -> dict[str, tuple[np.ndarray, str]]:
    """By shares of the same ranking's totals, so that the parts add up to a total, a rate or an adjusted rate alike."""
    totals = []
    for kind in MOVE_NAMES:
        ranked = top(database, replace(asked, metric=f"{kind}_xt", limit=None)).records()
        by_player = {row["player_id"]: row["value"] for row in ranked}
        totals.append([by_player.get(player_id, 0) for player_id in rows["player_id"]])
    parts = np.array(totals) / np.maximum(np.sum(totals, axis=0), 1e-12) * rows["value"].to_numpy()
    return {
        MOVE_NAMES[kind]: (part, MOVES[kind])
        for kind, part in zip(MOVE_NAMES, parts, strict=True)
        if part.any()
    }


@styled()
def leaderboard(database: Database, typed: Ranking, answer: Answer) -> Sheet:
    """`answer` is what `xt top` gives for `typed`."""
    asked, rating, rows = answer.about["asked"], answer.about["rating"], answer.frame()
    label, places = rating.label_of(asked.metric), rating.decimals_of(asked.metric)
    leagues = [league_name(each.league) for each in answer.caption.held]
    named = " and ".join(leagues) if asked.leagues or len(leagues) == 1 else "all leagues"
    where = f"{asked.team or named} {asked.season}"
    sheet = Sheet(
        f"leaderboard {'estimated ' * asked.estimate}{asked.metric} {where} {asked.position or ''}",
        f"{label}{', estimated' * asked.estimate}: {where}",
        f"The top {rows.height} of the {plural(asked.position or 'player')} "
        f"with over {answer.caption.min_minutes:,g} minutes.",
    )
    drawn = ("estimate", "estimate_low", "estimate_high") if asked.estimate else ("value", "low", "high")
    values, low, high = rows[drawn].to_numpy().T
    if asked.estimate:
        parts = {"Estimate": (values, SKY)}
    else:
        parts = _split(database, typed, rows) if rating.name in _SPLIT else {label: (values, SKY)}
    sheet.key(
        [(name, {"color": colour, "lw": 8, "solid_capstyle": "butt"}) for name, (_, colour) in parts.items()]
        + [("90% interval", {"color": INK, "lw": 1.2})] * answer.caption.has_intervals
        + [("Observed", _OBSERVED)] * asked.estimate
    )
    sheet.advance(0.06)
    axes = sheet.axes(_NAMES, 0, INNER - _NAMES - 0.6, _ROW * rows.height)
    at, left = np.arange(rows.height), np.zeros(rows.height)
    for widths, colour in parts.values():
        axes.barh(at, widths, 0.64, left, color=colour, edgecolor=PAPER, lw=0.6)
        left = left + widths
    axes.hlines(at, low, high, color=INK, lw=1.2)
    axes.plot(np.r_[low, high], np.r_[at, at], "|", color=INK, ms=6, mew=1.2)
    if asked.estimate:
        axes.plot(rows["value"], at, **_OBSERVED)
    axes.set(ylim=(rows.height - 0.5, -0.5), yticks=[], xlabel=label)
    axes.spines["left"].set_position("zero")
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=6)
    for row in rows.iter_rows(named=True):
        sheet.write(0.22, 0.155, str(row["rank"]), ha="right", color=MUTED, size=9.5)
        sheet.write(0.32, 0.155, shorten(row["player"], _NAMES - 0.4, 10), size=10)
        sheet.write(0.32, 0.29, shorten(row["team"], _NAMES - 0.4, 8), size=8, color=MUTED)
        sheet.write(
            INNER,
            _ROW / 2,
            f"{row[drawn[0]]:.{places}f}".replace("-", "−"),
            ha="right",
            va="center",
            weight="bold",
            size=10,
        )
        sheet.advance(_ROW)
    sheet.advance(0.45)
    return sheet.finish(
        answer.caption,
        *[_LUCK] * answer.caption.has_intervals,
        basis=matrix_note(database, answer.caption.matrix_id),
    )
