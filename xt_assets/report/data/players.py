"""The leaderboards. Each rating has files of its own, so that a page loads only what it shows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.boards import Boards, boards, choices, usual_columns
from xt_assets.questions.leaderboards.form import form
from xt_assets.report.binary import exact, rough
from xt_assets.report.packing import packed
from xt_assets.report.parts import HOME, LEAGUE_SEASON, RANKING, Data, PartScope, part
from xt_resources.ratings import BY_METRIC

Columns = dict[str, np.ndarray]
_TOUCHES = {name: name for name in ("team_touches", "all_touches")}


def _spread(frame: pl.DataFrame, by: str, lines: int) -> dict[str, Columns]:
    """For each value of a column, the other columns with a place for every line."""
    names = sorted(frame[by].unique())
    places = frame[by].cast(pl.Enum(names)).to_physical().to_numpy(), frame["line"].to_numpy()
    grids = {}
    for column in frame.drop(by, "line"):
        grids[column.name] = np.full((len(names), lines), np.nan)
        grids[column.name][places] = column.cast(pl.Float64).to_numpy()
    return {name: {column: grid[at] for column, grid in grids.items()} for at, name in enumerate(names)}


def _written(columns: Columns, exactly: Sequence[str]) -> dict[str, Any]:
    held = {name: values for name, values in columns.items() if not np.isnan(values).all()}
    return {name: (exact if name in exactly else rough)(values) for name, values in held.items()}


def _number(column: str, among: Sequence[str]) -> pl.Expr:
    return pl.col(column).cast(pl.Enum(among)).to_physical()


def _lines(board: Boards, leagues: Sequence[str]) -> dict[str, Any]:
    described = ["role", "role_side", "roles_played"]
    lines = board.lines.with_columns(pl.col("roles_played").list.join(","))
    roles = lines.select(described).unique().sort(described).with_row_index("role_no")
    lines = lines.join(roles, described, nulls_equal=True, maintain_order="left")
    figures = lines.select("player_id", "role_no", "age", "matches", "minutes", _number("league", leagues))
    return {
        "leagues": leagues,
        "roles": roles.drop("role_no").rows(),
        "clubs": board.clubs.select("league", "team_id", "team").rows(),
        "player": lines["player"].to_list(),
        "played_for": [clubs if len(clubs) > 1 else clubs[0] for clubs in lines["clubs"].to_list()],
        "lines": {column.name: exact(column.cast(pl.Float64)) for column in figures},
    }


@part(RANKING)
def seasons(database: Database, scope: PartScope) -> Iterator[Data]:
    if not scope.has_events:
        return
    board = boards(database, scope.season, scope.leagues[0] if scope.ranking != scope.season else "leagues")
    count, leagues = board.lines.height, sorted(set(board.clubs["league"]))
    earlier = sorted(set(board.changes["previous_season"]))
    ratings = _spread(board.ratings, "metric", count)
    estimates = _spread(board.estimates.with_columns(_number("league", leagues)), "metric", count)
    changes = _spread(board.changes.with_columns(_number("previous_season", earlier)), "metric", count)

    for metric, columns in ratings.items():
        beside = {"estimate": estimates[metric]["estimate"]} if metric in estimates else {}
        yield Data(f"rating/{scope.ranking}/{metric}", _written(columns | beside, ["value"]))
    for metric in sorted({*estimates, *changes}):
        yield Data(
            f"outlook/{scope.ranking}/{metric}",
            {
                "estimate": _written(estimates.get(metric, {}), ["estimate"]),
                "change": _written(changes.get(metric, {}), ["over_expected", "previous_minutes"]),
            },
        )
    for third, columns in _spread(board.passing, "third", count).items():
        yield Data(f"passes/{scope.ranking}/{third}", _written(columns, list(columns)))
    yield Data(
        f"board/{scope.ranking}",
        _lines(board, leagues)
        | {
            "estimated": list(estimates),
            "changed": list(changes),
            "earlier": earlier,
            # So that the first page needs no file of each rating that it only shows.
            "usual": {each: rough(ratings[each]["value"]) for each in usual_columns() if each in ratings},
        },
    )


@part(LEAGUE_SEASON)
def matches(database: Database, scope: PartScope) -> Iterator[Data]:
    if not scope.has_events:
        return
    sides, appearances, norms = form(database, scope.league, scope.season)
    spell, key = ["player_id", "team_id"], f"form/{scope.league}/{scope.season}"
    spells = appearances.group_by(spell, maintain_order=True).len().with_row_index("line")
    played = appearances.join(sides.with_row_index("side"), ["match_id", "team_id"], maintain_order="left")
    columns = {
        "player_id": spells["player_id"],
        "matches": spells["len"],
        **played["side", "minutes"].to_dict(),
    }
    leans_on = _spread(norms.join(spells, spell).drop(*spell, "len"), "metric", spells.height)
    lengths, usual = spells["len"].to_numpy(), {}
    for metric, spread in leans_on.items():
        rating = BY_METRIC[metric]
        # Only those who have the rating, which for goalkeepers' ratings is few.
        is_rated = np.repeat(~np.isnan(spread["lump"]), lengths)
        kept = np.where(np.isnan(spread["lump"]), 0, lengths)
        out_of = {"attempts": f"{rating.name}_attempts"} if rating.is_share else _TOUCHES
        names = {"amount": rating.name} | ({} if rating.tally else out_of)
        written = {name: exact(played[each].to_numpy()[is_rated]) for name, each in names.items()}
        written |= {name: rough(each) for name, each in spread.items()}
        written["first"] = exact(np.cumsum(kept) - kept)
        # A file costs a browser more than its bytes do, so the ratings that most lists show come with the matches.
        if metric in usual_columns():
            usual[rating.name] = written
        else:
            yield Data(f"{key}/{rating.name}", written)
    spelt = {name: exact(each) for name, each in columns.items()}
    yield Data(key, {"sides": sides, "spells": spelt, "usual": usual})


@part(HOME)
def filters(database: Database, scope: PartScope) -> Iterator[Data]:
    if scope.has_events:
        yield Data("board/filters", choices(database))


@part(HOME)
def links(database: Database, scope: PartScope) -> Iterator[Data]:
    """What `--in-league` does to an estimate. A match in any league changes this for every season."""
    translations = database.frame("from league_translations order by all")
    for (season, in_league), rows in translations.group_by("season", "in_league", maintain_order=True):
        yield Data(f"links/{season}/{in_league}", packed(rows.drop("season", "in_league"), places=15))
