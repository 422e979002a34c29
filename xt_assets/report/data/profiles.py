"""Players' profiles and comparisons. A season's players are spread over a few files, so that a page loads little."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import polars as pl

from xt_assets.questions.charts.player import BEST_MOVES, heat_of, move_arrows
from xt_assets.questions.charts.shots import shot_circles
from xt_assets.questions.database import Database
from xt_assets.questions.players import season_profiles as everyone
from xt_assets.questions.players.shots import shots_in
from xt_assets.questions.players.touches import touch_grids
from xt_assets.questions.recruitment.likeness import everyones_nearest, seasons_searched, style_scales
from xt_assets.report.packing import packed, split
from xt_assets.report.parts import LEAGUE_SEASON, RANKING, Data, PartScope, part
from xt_resources.ratings.profiles import PROFILES

SIMILAR = 10
_METRIC_NO = pl.col("metric").to_physical()  # Its place among the catalogue's.
_METRES = pl.col("^(start|end)_[xy]$")


def _by_player(rows: pl.DataFrame, places: int, by: str = "player_id") -> dict[int, Any]:
    return split(rows.drop_nulls(by).cast({pl.Boolean: pl.Int8}), by, places)


def _spread(key: str, most: int, **tables: dict[int, Any]) -> Iterator[Data]:
    """About `most` players to a file. A player's is numbered by the remainder of their id."""
    player_ids = sorted(set().union(*tables.values()))
    files: list[dict[int, Any]] = [{} for _ in range(ceil(len(player_ids) / most))]
    for player_id in player_ids:
        own = {name: rows[player_id] for name, rows in tables.items() if player_id in rows}
        files[player_id % len(files)][player_id] = own
    for number, players in enumerate(files):
        yield Data(f"{key}/{number}", players)


def _ranking(scope: PartScope) -> tuple[str, str]:
    """The season, and what it is `ranked_with`."""
    return scope.season, "leagues" if scope.ranking == scope.season else scope.league


@part(RANKING)
def seasons(database: Database, scope: PartScope) -> Iterator[Data]:
    """A page reads `careers` for every season, and `ratings` only for the one that it shows."""
    if not scope.has_events:
        return
    ratings = everyone.ratings_of(database, *_ranking(scope))
    players = everyone.players_of(database, *_ranking(scope), ratings)
    totals, clubs, passing = (
        everyone.section_of(database, name, *_ranking(scope)) for name in ("totals", "clubs", "passing")
    )
    in_trend = pl.col("metric").is_in({metric for each in PROFILES.values() for metric in each.headline})
    trends = ratings.filter(in_trend).select("player_id", _METRIC_NO, "value")
    who = "player_id player league role role_side age is_age_exact min_minutes is_qualified peers weight"
    players = players.select(*who.split(), "verdict").join(totals, on="player_id", maintain_order="left")
    # These are a few rows each, which by player would be mostly the names of columns.
    files = ceil(players.height / 40)
    file = (pl.col("player_id") % files).alias("file")
    careers = {
        "who": split(players.drop("verdict", "first_day", "last_day").with_columns(file), "file", 3),
        "clubs": split(clubs.drop("first_day", "last_day").with_columns(file), "file", 3),
        "trend": split(trends.with_columns(file), "file", 5),
    }
    for number in range(files):
        yield Data(
            f"careers/{scope.ranking}/{number}",
            {name: rows.get(number, []) for name, rows in careers.items()},
        )
    yield from _spread(
        f"ratings/{scope.ranking}",
        22,
        # A comparison tells from these whether a gap is clear, which can turn on a late decimal.
        ratings=_by_player(ratings.drop("in_profile", "peers").with_columns(_METRIC_NO), 7),
        passing=_by_player(passing.drop("completed", "expected_completed"), 3),
        verdict=dict(players.select("player_id", "verdict").iter_rows()),
    )


def _with_seasons_searched(database: Database, scope: PartScope) -> PartScope:
    searched = seasons_searched(database, *_ranking(scope)) if scope.has_events else []
    return scope._replace(other_seasons=tuple(sorted({season for _, season in searched} - {scope.season})))


@part(RANKING, _with_seasons_searched)
def similar(database: Database, scope: PartScope) -> Iterator[Data]:
    if scope.has_events:
        nearest = everyones_nearest(database, *_ranking(scope), SIMILAR).drop("position", "minutes", "rank")
        yield from _spread(f"similar/{scope.ranking}", 20, similar=_by_player(nearest, 3, "sought_id"))
        for kind in ("observed", "estimate"):
            scales = style_scales(database, *_ranking(scope), estimated=kind == "estimate")
            yield Data(f"scales/{scope.ranking}/{kind}", packed(scales, places=12))


@part(LEAGUE_SEASON)
def played(database: Database, scope: PartScope) -> Iterator[Data]:
    if not scope.has_events:
        return
    held = scope.league, scope.season
    shots = shots_in(database, *held)
    seen = "match_id", "minute", pl.col("start_x", "start_y").round(1), "is_goal", "is_penalty", "size"
    taken = shot_circles(shots).select("player_id", *seen, "xg")
    faced = shot_circles(shots, "psxg").select("keeper_id", "player", *seen, xg="psxg")
    marks = everyone.marks_in(database, *held, BEST_MOVES)
    moves = move_arrows(marks.drop_nulls("worth"), by="player_id").with_columns(_METRES.round(1))
    won = marks.filter(pl.col("worth").is_null()).select("player_id", "kind", "start_x", "start_y")
    won = won.group_by("player_id", "kind", maintain_order=True).agg(_METRES.round().cast(pl.Int32))
    yield from _spread(
        f"played/{scope.league}/{scope.season}",
        16,
        matches=_by_player(everyone.matches_in(database, *held).drop("team"), 3),
        shots=_by_player(taken, 3),
        faced=_by_player(faced, 3, "keeper_id"),
        moves=_by_player(moves, 3),
        won=_by_player(won, 0),
        touches={
            player_id: {"touches": int(grid.sum()), "shades": heat_of(grid).shades.tolist()}
            for player_id, grid in touch_grids(database, "player", *held).items()
        },
    )
