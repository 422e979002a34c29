"""A round: each result with its scorers and xG, and the best players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from xt_assets.plots.sheet import NO_MATRIX, Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.plots.text import fixed, wrap
from xt_assets.questions.charts.match import told
from xt_assets.questions.competitions.rounds import RoundReport
from xt_assets.questions.competitions.schedule import Round
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.words import how_settled, league_name, stage_words
from xt_resources.ratings import BY_METRIC

# In inches: half the room of the score, the room of an xG's figure, and a line of scorers.
_SCORE, _FIGURE, _LINE = 0.36, 0.42, 0.125
_NAMES = 0.25  # A team's share of the width.


def _days(played: Round) -> str:
    days = dict.fromkeys(f"{day.day} {day:%B %Y}" for day in (played.first_day, played.last_day) if day)
    return " to ".join(days)


def _scorers(goals: pl.DataFrame, squads: Sequence[str], width: float) -> list[str]:
    """In lines that never part a name from its minute."""
    named = goals.with_columns(pl.col("kind").str.replace(" ", "_")).to_dicts()
    whole = (
        each.replace("own goal", "og").replace(" ", "\N{NO-BREAK SPACE}") for each in told(named, squads)
    )
    return wrap(", ".join(whole), width, 7.5)


def _result(
    sheet: Sheet,
    match: Mapping[str, Any],
    goals: pl.DataFrame,
    squads: Sequence[str],
    most_xg: float,
    stage: str,
) -> None:
    middle, names = sheet.inner / 2, _NAMES * sheet.inner
    everyone = [*squads, *goals["player"].drop_nulls()]
    lines = [
        _scorers(goals.filter(team_id=match[f"{side}_team_id"]), everyone, middle - 0.55)
        for side in ("home", "away")
    ]
    # There is room for one line, and a shoot-out tells more than extra time.
    settled = how_settled({**match, "has_extra_time": False}) or match["settled"]
    beneath = [each for each in (settled, stage) if each]
    least = 0.245 + _LINE * max(*map(len, lines), len(beneath))
    tall = sheet.tall(max(least, 0.37) + 0.05, least, least + 0.3)
    top = (tall - least) / 2 + 0.135
    sheet.rule()
    centred: dict[str, Any] = {"va": "center_baseline", "ha": "center"}
    sheet.write(
        middle,
        top,
        f"{match['home_goals']}\N{EN DASH}{match['away_goals']}",
        size=12,
        weight="bold",
        **centred,
    )
    for at, line in enumerate(beneath):
        sheet.write(middle, top + 0.16 + at * _LINE, line, size=7.5, color=theme.muted, **centred)
    colours = theme.sides(match["home_team"], match["away_team"])
    for side, other, way, colour, scorers in zip(
        ("home", "away"), ("away", "home"), (-1, 1), colours, lines, strict=True
    ):
        edge, inwards = middle + way * middle, centred | {"ha": "left" if way < 0 else "right"}
        own, theirs = ((match[f"{each}_goals"], match[f"{each}_shoot_out"] or 0) for each in (side, other))
        weight = "bold" if own > theirs else "normal"
        sheet.squeeze(edge, top, match[f"{side}_team"], names, 10, weight=weight, **inwards)
        for at, line in enumerate(scorers):
            sheet.write(edge, top + 0.16 + at * _LINE, line, size=7.5, color=theme.muted, **inwards)
        if (xg := match[f"{side}_xg"]) is not None:
            end = middle + way * (_SCORE + xg / most_xg * (middle - names - _SCORE - _FIGURE))
            sheet.line((middle + way * _SCORE, end), (top, top), color=colour, lw=9, solid_capstyle="butt")
            sheet.write(end + way * 0.19, top, f"{xg:.2f}", size=8.5, **centred)
    sheet.advance(tall)


def _players(sheet: Sheet, answer: RoundReport) -> None:
    rating, players = BY_METRIC[answer.metric], answer.records("players")
    sheet.rule()
    sheet.advance(0.06)
    sheet.heading(answer.section("players").heading)
    sheet.advance(0.26)
    columns = 3 if len(players) > 2 else len(players)
    width = (sheet.inner + 0.2) / columns
    for at, each in enumerate(players):
        left, figure = at % columns * width, fixed(each["value"], rating.decimals_of(rating.name))
        sheet.write(
            left + 0.42,
            0.2,
            figure,
            size=11,
            weight="bold",
            ha="right",
            color=theme.written(theme.colour_of(each["team"])),
        )
        sheet.squeeze(
            left + 0.5,
            0.12,
            each["player"] or "Unknown",
            width - 0.72,
            SMALL,
        )
        sheet.squeeze(left + 0.5, 0.255, each["team"], width - 0.72, 7.5, color=theme.muted)
        if at % columns == columns - 1 or at == len(players) - 1:
            sheet.advance(0.34)


def one_round(database: Database, answer: RoundReport, squads: Mapping[int, Sequence[str]]) -> Sheet:
    """`answer` is what `xt round` gives."""
    results, goals = answer.records(), answer.frame("goals")
    where = f"{league_name(answer.of.league)} {answer.of.season}"
    most_xg = max(match[f"{side}_xg"] or 0 for match in results for side in ("home", "away"))
    said = (_days(answer.round), "The bars are each team's xG" * bool(most_xg))
    sheet = Sheet(
        f"round {where} {answer.round.round}",
        f"{where}: {answer.round.name}",
        " ".join([*(f"{each}." for each in said if each), *answer.caption.cautions]),
    )
    stages = {stage_words(match) for match in results}
    for match in results:
        own, stage = match["match_id"], stage_words(match) if len(stages) > 1 else ""
        _result(sheet, match, goals.filter(match_id=own), squads.get(own, ()), most_xg or 1, stage)
    if answer.section("players").rows.rows:
        _players(sheet, answer)
    matrix_id = answer.caption.matrix_id
    return sheet.finish(
        replace(answer.caption, notes=[note for note in answer.caption.notes if note not in answer.of.notes]),
        basis=matrix_note(database, matrix_id) if matrix_id else NO_MATRIX,
    )
