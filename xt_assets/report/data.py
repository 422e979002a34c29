"""The database's rows, as scripts: a page opened from disk can load nothing else."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xt_assets.questions.coverage import held
from xt_assets.questions.database import Database
from xt_assets.questions.positions import find_position
from xt_assets.questions.queries import read
from xt_assets.questions.seasons import seasons_held
from xt_assets.questions.surfaces import fitted_among, rated_moves
from xt_assets.questions.words import covered, scope_name
from xt_assets.report.match import match_figures
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import PROFILES
from xt_resources.tables.roles import ROLES

_QUERIES = Path(__file__).parent / "queries"
# Profiles are spread over this many files.
SHARDS = 64
# `ranking` names the league-seasons that are ranked together, in a page's address and in the names of its data.
_PARTS = {
    "all_held": "select if(is_tournament, league || '-' || season, season) as ranking, * from ({{ seasons_held() }})",
    "rankings": "select league, season, ranking from ({{ all_held() }}) where has_events",
}


def catalogue(database: Database) -> dict[str, Any]:
    """What the pages need before they can ask for rows."""
    seasons = seasons_held(database)
    keys = database.query(f"select league, season, ranking from ({read('all_held', **_PARTS)})").rows
    rankings = {(league, season): ranking for league, season, ranking in keys}
    matrix_id = database.ranking_matrix()
    return {
        "held": [each | {"ranking": rankings[each["league"], each["season"]]} for each in seasons],
        "leagues": {each["league"]: each["league_name"] for each in seasons},
        "ranking_matrix": matrix_id,
        "rated_moves": rated_moves(database, matrix_id),
        "prior_weights": database.column(
            "select source from contexg_weights where weight = 'shots' and not is_fitted order by all"
        ),
        "metrics": {
            metric: vars(rating)
            | {
                "title": rating.label_of(metric),
                "places": rating.decimals_of(metric),
                "is_rate": metric == rating.per90,
            }
            for metric, rating in BY_METRIC.items()
        },
        "roles": ROLES,
        "profiles": {
            role: {"shown": each.metrics, "headline": each.headline} for role, each in PROFILES.items()
        },
        "positions": {name: find_position(name).roles for name in (*ROLES, "defender", "midfielder")},
        "shards": SHARDS,
    }


def match_titles(database: Database, match_ids: list[int]) -> dict[int, str]:
    """Of those that are held."""
    return dict(
        database.query(
            "select match_id, printf('%s %d\N{EN DASH}%d %s', home_team, home_goals, away_goals, away_team) "
            "from matches where list_contains($ids::bigint[], match_id) order by match_id",
            {"ids": match_ids},
        ).rows
    )


def _matrices(database: Database) -> list[dict[str, Any]]:
    seasons, matrices = held(database), []
    for recipe in database.query("from xt_recipes order by recipe, scope <> 'pooled', scope").records():
        caption = fitted_among(database, [recipe], seasons)
        basis = {
            "covers": " ".join([*caption.notes, covered(caption.held)]).strip(),
            "credit": caption.credit,
        }
        matrices.append(recipe | basis | {"scope_name": scope_name(recipe["scope"])})
    return matrices


def _script(key: str, columns: list[str], rows: str) -> tuple[str, str]:
    return key, f"xt.receive({json.dumps(key)},{json.dumps(columns)},[{rows}]);\n"


def _of_records(key: str, records: list[dict[str, Any]]) -> tuple[str, str]:
    rows = ",".join(json.dumps(list(each.values()), default=str, separators=(",", ":")) for each in records)
    return _script(key, list(records[0]) if records else [], rows)


def data_files(database: Database, match_ids: list[int]) -> Iterator[tuple[str, str]]:
    """A key and a script for the matrices, each match, and each `part` of each query's rows."""
    yield _of_records("matrices/all", _matrices(database))
    for match_id in match_ids:
        yield _of_records(f"match/{match_id}", [match_figures(database, match_id)])
    parameters = {"shards": SHARDS, "match_ids": match_ids, "roles": list(ROLES), "metrics": list(BY_METRIC)}
    for file in sorted(_QUERIES.glob("*.sql")):
        sql = read("text", text=file.read_text(encoding="utf-8"), **_PARTS)
        used = {key: value for key, value in parameters.items() if f"${key}" in sql}
        columns = database.query(f"select * exclude (part) from ({sql}) limit 0", used).columns
        # DuckDB writes the JSON. Sorted, so that the same rows make the same file.
        row = f"json_array({', '.join(map(json.dumps, columns))})::varchar"
        packed = f"select part, array_to_string(list_sort(list({row})), ',') from ({sql}) group by part order by part"
        for part, rows in database.query(packed, used).rows:
            yield _script(f"{file.stem}/{part}", columns, rows)
