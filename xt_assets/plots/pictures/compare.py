"""Players side by side: each rating on a scale of its own, with intervals."""

from dataclasses import replace
from typing import Any

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import MARKERS, theme
from xt_assets.plots.text import fixed, inches, shorten
from xt_assets.questions.charts.player import cost_note
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import LISTED_AGES
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.players.player import Rated
from xt_assets.questions.recruitment.compare import LETTERS, PlayerComparison, beyond_noise, by_metric
from xt_assets.questions.words import league_name
from xt_resources.ratings import BY_METRIC

_LINE, _LABELS, _FIGURES, _NARROWEST = 0.135, 2.5, 1.15, 4.6  # Inches.


def _look(letter: str) -> dict[str, Any]:
    return {"color": theme.series[LETTERS.index(letter)], "marker": MARKERS[LETTERS.index(letter)]}


def _rating(sheet: Sheet, metric: str, rows: dict[str, Rated], letters: str) -> None:
    rating, line = BY_METRIC[metric], sheet.rows(len(letters) + 0.8, _LINE, _LINE)
    height = line * (len(letters) + 0.8)
    axes = sheet.axes(_LABELS, 0, sheet.inner - _LABELS - _FIGURES, height)
    axes.axvline(0, color=theme.faint, lw=1)
    sheet.rule()
    for letter, row in rows.items():
        at, look = letters.index(letter), _look(letter)
        if row["low"] is not None:
            axes.hlines(at, row["low"], row["high"], color=look["color"], lw=1.6, alpha=0.55)
        axes.plot(row["value"], at, ms=5, clip_on=False, **look)
        down, small = (at + 0.9) * line, {"size": 8, "ha": "right", "va": "center"}
        sheet.write(sheet.inner - 0.95, down, letter, color=theme.muted, **small)
        sheet.write(sheet.inner - 0.42, down, fixed(row["value"], rating.decimals), **small)
        if row["percentile"] is not None:
            sheet.write(sheet.inner, down, str(row["percentile"]), weight="bold", **small)
    axes.set(ylim=(len(letters) - 0.1, -0.9))
    axes.set_axis_off()
    label = shorten(rating.label, _LABELS - 0.2, 9.5) + "*" * rating.is_lower_better
    sheet.write(0, 0.17, label, size=9.5)
    for at, verdict in enumerate(beyond_noise(rows).split("; ")):
        sheet.write(0, 0.31 + at * _LINE, verdict, size=8, weight="bold", color=theme.ink)
    sheet.advance(height)


def side_by_side(database: Database, answer: PlayerComparison) -> Sheet:
    """`answer` is what `xt compare` gives."""
    seasons, rated = answer.seasons, by_metric(answer)
    letters = LETTERS[: len(seasons)]
    sheet = Sheet(
        "compare " + " ".join(f"{each['player'][:14]} {each['season']}" for each in seasons),
        answer.caption.subject,
        "Per 90 minutes, with 90% intervals. In bold, the differences that exceed the noise.",
    )
    for letter, each in zip(letters, seasons, strict=True):
        about = f"{each['role']}, {league_name(each['league'])} {each['season']}, {each['minutes']:,.0f} min"
        who = shorten(
            f"{each['player']} ({each['team']})", max(sheet.inner - 0.95 - inches(about, 9.5), 1.2), 9.5
        )
        sheet.key([(f"{letter}: {who}, {about}", _look(letter) | {"lw": 1.6})])
        sheet.advance(-0.05)
    for column in sheet.columns(list(rated.items()), _NARROWEST):
        sheet.write(sheet.inner - 0.42, 0.2, "Per 90", size=8, ha="right", color=theme.muted)
        sheet.write(sheet.inner, 0.2, "Pct", size=8, ha="right", color=theme.muted)
        sheet.advance(0.27)
        for metric, rows in column:
            _rating(sheet, metric, rows, letters)
    return sheet.finish(
        replace(answer.caption, notes=[note for note in answer.caption.notes if note != LISTED_AGES]),
        f"Each rating has its own scale, and the upright line is zero. {cost_note(rated)}".strip(),
        basis=matrix_note(database, answer.caption.matrix_id),
    )
