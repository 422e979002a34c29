"""A leaderboard with error bars. xT is split into passes, carries and take-ons."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.plots.text import fixed, plural
from xt_assets.questions.answer import Answer
from xt_assets.questions.charts.player import MOVE_NAMES
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import Leaderboard, top
from xt_assets.questions.lookup.facts import in_words
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.request import as_day
from xt_assets.questions.teams.team_ranking import METRICS, TeamRanking
from xt_assets.questions.words import counted, league_name, signed

_SPLIT = ("xt", "possession_adjusted_xt")
_ROW, _LEAST, _NAMES = 0.34, 0.3, 2.3  # Inches.
# By what is ranked: the columns of the bar, of its interval and of the figure, and any that is marked with a ring.
_DRAWN: dict[str, tuple[str, list[str], str, dict[str, str]]] = {
    "value": ("value", ["low", "high"], "value", {}),
    "estimate": ("estimate", ["estimate_low", "estimate_high"], "estimate", {"value": "Observed"}),
    "change": ("change", ["low", "high"], "over_expected", {"expected_change": "Expected"}),
}
# So that one list's file does not replace another's.
_IN_NAME = {
    "": "position",
    "in": "in_league",
    "last": "last",
    "from": "since",
    "to": "until",
    "aged": "min_age",
    "up to": "oldest",
}
_Parts = dict[str, tuple[np.ndarray, str | list[str]]]  # By name: the lengths of its bars, and their colour.
_LUCK = "Intervals show how much a figure rests on luck. Where they overlap much, the order is uncertain."


def split(database: Database, asked: TopRequest, answer: Leaderboard) -> dict[str, np.ndarray]:
    """By shares of the same ranking's totals, so that the parts add up to a total, a rate or an adjusted rate alike."""
    if answer.rating.name not in _SPLIT:
        return {}
    if answer.asked.estimate or asked.change:
        return {}
    totals, rows = [], answer.frame()
    for kind in MOVE_NAMES:
        ranked = top(database, replace(asked, metric=f"{kind}_xt", limit=None)).records()
        by_player = {row["player_id"]: row["value"] for row in ranked}
        totals.append([by_player.get(player_id, 0) for player_id in rows["player_id"]])
    parts = np.array(totals) / np.maximum(np.sum(totals, axis=0), 1e-12) * rows["value"].to_numpy()
    return {kind: part for kind, part in zip(MOVE_NAMES, parts, strict=True) if part.any()}


def where_ranked(asked: TopRequest, answer: Answer) -> str:
    leagues = list(dict.fromkeys(league_name(each.league) for each in answer.caption.held))
    named = " and ".join(leagues) if asked.leagues or len(leagues) == 1 else "all leagues"
    return f"{asked.team or named} {asked.season or ''}".strip()


def _who(asked: TopRequest, answer: Leaderboard) -> str:
    """Every filter, in words."""
    age = "a listed age" if answer.are_ages_listed else "an age"
    ages = (
        asked.min_age and f"{asked.min_age} or over",
        asked.oldest is not None and f"under {asked.oldest + 1}",
    )
    typed = {"from": asked.since, "up to": asked.until}
    days = (f"{word} {as_day(day).day} {as_day(day):%B %Y}" for word, day in typed.items() if day)
    parts = (
        f"{plural(asked.position or 'player')} with over {answer.caption.min_minutes:,g} minutes",
        asked.last and f"in their team's last {counted(asked.last, 'match', 'matches')}",
        *days,
        asked.by_age and f"and {age} of {' and '.join(each for each in ages if each)}",
    )
    return ", ".join([" ".join(str(part) for part in parts if part), *answer.asked_of_facts])


def who_is_ranked(answer: Leaderboard | TeamRanking) -> str:
    if isinstance(answer, Leaderboard):
        return _who(answer.asked, answer)
    last = answer.asked.last
    return (
        f"teams over their last {counted(last, 'match', 'matches')}"
        if last
        else f"teams with {answer.fewest_matches} or more matches"
    )


def _bars(sheet: Sheet, step: float, parts: _Parts, unit: str) -> Axes:
    count = len(next(iter(parts.values()))[0])
    sheet.advance(0.06)
    axes = sheet.axes(_NAMES, 0, sheet.inner - _NAMES - 0.7, step * count)
    left = np.zeros(count)
    for widths, colour in parts.values():
        axes.barh(np.arange(count), widths, 0.64, left, color=colour, edgecolor=theme.paper, lw=0.6)
        left = left + widths
    axes.set(ylim=(count - 0.5, -0.5), yticks=[], xlabel=unit)
    axes.spines["left"].set_position("zero")
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=5)
    return axes


def _row(sheet: Sheet, step: float, rank: int, name: str, about: str, team: str, figure: str) -> None:
    middle = step / 2
    sheet.write(0.22, middle - 0.015, str(rank), ha="right", color=theme.muted, size=9.5)
    sheet.squeeze(
        0.32,
        middle - 0.015,
        name,
        _NAMES - 0.4,
        10,
    )
    if kit := theme.kit(team):
        sheet.line([0.355], [middle + 0.08], marker="o", ms=4.5, color=kit[0])
    left = 0.32 + 0.12 * bool(kit)
    sheet.squeeze(left, middle + 0.12, about, _NAMES - left - 0.08, 8, color=theme.muted)
    sheet.write(sheet.inner, middle, figure, ha="right", va="center", weight="bold", size=10)
    sheet.advance(step)


def of_players(database: Database, answer: Leaderboard, by_move: dict[str, np.ndarray]) -> Sheet:
    asked, rating, rows = answer.asked, answer.rating, answer.frame()
    label, places = rating.label_of(asked.metric), rating.decimals_of(asked.metric)
    how = ", estimated" * asked.estimate + ", change on the season before" * asked.change
    how += f" as in the {league_name(asked.in_league)}" if asked.in_league else ""
    sheet = Sheet(
        f"leaderboard {'estimated ' * asked.estimate}{'change ' * asked.change}{asked.metric} "
        f"{where_ranked(asked, answer)} "
        + " ".join(f"{word} {value}" for word, name in _IN_NAME.items() if (value := getattr(asked, name))),
        f"{label}{how}: {where_ranked(asked, answer)}",
        f"The top {rows.height} of the {_who(asked, answer)}."
        + " The figure is the change less what was expected." * asked.change
        + (f" After the club: {', '.join(answer.facts).replace('_', ' ')}." if answer.facts else ""),
    )
    bar, ends, figure, dot = _DRAWN["change" if asked.change else "estimate" if asked.estimate else "value"]
    team = str(asked.team or "")
    colour = theme.colour_of(team) if theme.kit(team) else theme.bars
    parts: _Parts = {MOVE_NAMES[kind]: (part, theme.moves[kind]) for kind, part in by_move.items()}
    parts = parts or {label if bar == "value" else bar.capitalize(): (rows[bar].to_numpy(), colour)}
    ring: dict[str, Any] = {"color": theme.ink, "marker": "o", "ms": 5, "mfc": theme.paper, "lw": 0}
    sheet.key(
        [(name, {"color": colour, "lw": 8, "solid_capstyle": "butt"}) for name, (_, colour) in parts.items()]
        + [("90% interval", {"color": theme.ink, "lw": 1.2})] * answer.caption.has_intervals
        + [(name, ring) for name in dot.values()]
    )
    step, at, (low, high) = (
        sheet.rows(rows.height, _ROW, _LEAST),
        np.arange(rows.height),
        rows[ends].to_numpy().T,
    )
    axes = _bars(sheet, step, parts, f"Change in {label}" if asked.change else label)
    # An edge of paper keeps the interval clear on a bar of any colour.
    edge = [withStroke(linewidth=2.2, foreground=theme.paper, alpha=0.6)]
    axes.hlines(at, low, high, color=theme.ink, lw=1.2, path_effects=edge)
    axes.plot(np.r_[low, high], np.r_[at, at], "|", color=theme.ink, ms=6, mew=1.2)
    for column in dot:
        axes.plot(rows[column], at, **ring)
    for row in rows.iter_rows(named=True):
        about = f"{row['team']}, {row['age']}" if asked.by_age else row["team"]
        facts = (in_words(kind, row[fact]) or "?" for fact, kind in answer.facts.items())
        about = ", ".join([about, *facts])
        written = (signed if asked.change else fixed)(row[figure], places)
        _row(sheet, step, row["rank"], row["player"], about, row["team"], written)
    sheet.advance(0.45)
    return sheet.finish(
        answer.caption,
        *[_LUCK] * answer.caption.has_intervals,
        basis=matrix_note(database, answer.caption.matrix_id),
    )


def of_teams(answer: TeamRanking) -> Sheet:
    asked, rows = answer.asked, answer.frame()
    label = answer.label
    whose = "teams" if answer.is_prior is None else ""
    sheet = Sheet(
        f"leaderboard {whose} {asked.metric} {where_ranked(asked, answer)} {asked.last or ''}",
        f"{METRICS.get(asked.metric, label)}: {where_ranked(asked, answer)}",
        f"The top {rows.height} of the {who_is_ranked(answer)}.",
    )
    step = sheet.rows(rows.height, _ROW, _LEAST)
    colours = [(theme.kit(team) or [theme.bars])[0] for team in rows["team"]]
    _bars(sheet, step, {label: (rows["value"].to_numpy(), colours)}, label)
    for row in rows.iter_rows(named=True):
        about = f"{league_name(row['league'])}, {counted(row['matches'], 'match', 'matches')}"
        _row(sheet, step, row["rank"], row["team"], about, "", fixed(row["value"], answer.decimals))
    sheet.advance(0.45)
    weights = f"contexG has {'its built-in' if answer.is_prior else 'fitted'} weights."
    return sheet.finish(answer.caption, "" if answer.is_prior is None else weights)
