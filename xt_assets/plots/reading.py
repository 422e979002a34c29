"""What several plots ask of the database."""

from typing import Any

import polars as pl

from xt_assets.plots.text import counted, league_name
from xt_assets.questions.database import Database
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.matrix import Matrix, Parts
from xt_assets.stages.threat.values import is_rated
from xt_resources.errors import XtError

NO_MATRIX = "No xT matrix is used."
NO_XG = "There is no xG yet, as the home holds too few shots to fit it."


def frame(database: Database, sql: str, **parameters: Any) -> pl.DataFrame:
    return database.connection.sql(sql, params=parameters or None).pl()


def record(database: Database, sql: str, missing: str, **parameters: Any) -> dict[str, Any]:
    """The first row. `missing` says what is wrong if there is none."""
    records = database.query(sql, parameters).records()
    if not records:
        raise XtError(missing)
    return records[0]


def read_matrix(database: Database, matrix_id: str | None) -> Parts:
    """Its zones and its recipe."""
    zones, recipes = (
        frame(database, f"from {table} where matrix_id = $id order by all", id=matrix_id)
        for table in ("xt_matrices", "xt_recipes")
    )
    if recipes.is_empty():
        raise XtError("There is no matrix here yet. Add more matches, and run xt build.")
    return Parts(zones, pl.DataFrame(), pl.DataFrame(), recipes)


def scope_name(scope: str) -> str:
    league, _, season = scope.partition(" ")
    words = {"pooled": "all leagues", "imported": "imported", "kept": "pinned"}
    return words.get(scope) or f"{league_name(league)} {season}".strip()


def matrix_note(matrix: Parts) -> str:
    matches = matrix.recipes["matches"].item()
    basis = f", {counted(matches, 'match', 'matches')}" if matches else ""
    if matrix.about("scope") == "imported":
        basis = f" from {matrix.about('trained_on')}"
    return f"Matrix: {matrix.about('matrix_id')} ({scope_name(matrix.about('scope'))}{basis})."


def rated_actions(database: Database, match_ids: list[int], matrix: Parts) -> pl.DataFrame:
    """The matches' actions, with `gain`: what each adds to the rating `xt`, or null."""
    columns = ", ".join((*moves.COLUMNS, "seconds, match_second, player_id, receiver_id, xt"))
    actions = frame(
        database,
        f"select {columns} from actions where match_id in (select unnest($ids)) order by match_id, action_no",
        ids=match_ids,
    )
    gain = pl.when(is_rated(Matrix.of(matrix))).then(pl.col("xt").clip(lower_bound=0))
    return moves.with_outcomes(actions).with_columns(gain=gain)


def read_match(database: Database, match_id: int) -> dict[str, Any]:
    """Its row of `matches`, with its `matrix_id` and the words that name it."""
    match = record(
        database,
        "select matches.*, matrix_id from matches left join team_match_ratings using (match_id) where match_id = $id",
        f"Match {match_id} is not held. See the table matches.",
        id=match_id,
    )
    day = match["kickoff"]
    return match | {
        "result": "{home_team} {home_goals}\N{EN DASH}{away_goals} {away_team}".format(**match),
        "when": f"{league_name(match['league'])}, {day.day} {day:%B %Y}",
        "name": f"{match['home_team'][:40]} {match['away_team'][:40]} {day:%Y-%m-%d}",
        "caution": f"Caution: {match['flag']}" if match["flag"] else "",
    }


def read_spell(
    database: Database, kind: str, id_: int, league: str | None, season: str | None, match_id: int | None
) -> dict[str, Any]:
    """A `player` or `team` in one match, or else in a season: the latest, with leagues before tournaments."""
    spell = record(
        database,
        f"""
        select
            league, season, min({kind}) as who, string_agg(distinct team, ' / ' order by team) as teams,
            list(match_id) as match_ids, sum(minutes) as minutes, min(matrix_id) as matrix_id
        from {kind}_match_ratings inner join coverage using (league, season)
        where {kind}_id = $id and league = coalesce($league, league) and season = coalesce($season, season)
            and match_id = coalesce($match, match_id)
        group by league, season, is_tournament
        order by is_tournament, season desc, minutes desc, league
        """,
        f"That {kind} has no ratings in that {'match' if match_id else 'season'}. See the table {kind}_match_ratings.",
        id=id_,
        league=league,
        season=season,
        match=match_id,
    )
    if match_id is not None:
        match = read_match(database, match_id)
        return spell | {
            "when": f"{match['result']}, {match['when']}",
            "name": f"{spell['who'][:40]} {match['name']}",
        }
    when = f"{league_name(spell['league'])} {spell['season']}"
    return spell | {
        "when": f"{when}, {counted(len(spell['match_ids']), 'match', 'matches')}",
        "name": f"{spell['who'][:60]} {when}",
    }


def leagues_named(database: Database, league: str | None, season: str) -> str:
    """The league, or whatever the home holds of that season."""
    held = (
        [league]
        if league
        else database.column("select league from coverage where season = $s", {"s": season})
    )
    return league_name(held[0]) if len(held) == 1 else "All leagues"


def league_spell(database: Database, league: str | None, season: str) -> dict[str, Any]:
    """As `read_spell`, for everyone in a league or in all of them."""
    who = leagues_named(database, league, season)
    return {"league": league, "season": season, "who": who, "when": season, "name": f"{who} {season}"}
