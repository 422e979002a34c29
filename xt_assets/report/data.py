"""The database's rows, as scripts: a page opened from disk can load nothing else."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.team_ranking import SHARE_OF_MATCHES
from xt_resources.tables.matches import POSITIONS

_HERE = Path(__file__).parent
_QUERIES = _HERE / "queries"
# Profiles are spread over this many files.
SHARDS = 64


def catalogue(database: Database) -> dict[str, Any]:
    """What the pages need before they can ask for rows. Also makes the views that the queries use."""
    database.connection.execute((_HERE / "views.sql").read_text(encoding="utf-8"))
    (last,) = database.column(
        "select max(kickoff) from (select kickoff from matches union all select kickoff from contexg_matches)"
    )
    credits = database.column("select distinct credit from held order by all")
    return {
        "held": database.query(
            "from held order by is_tournament, season desc, league, has_events desc"
        ).records(),
        "matrices": database.query(
            "select matrix_id, recipe, scope, choices, matches from xt_recipes "
            "order by recipe, scope <> 'pooled', scope"
        ).records(),
        "ranking_matrix": next(iter(database.column("select matrix_id from player_metrics limit 1")), None),
        "prior_weights": database.column(
            "select source from contexg_weights where weight = 'shots' and not is_fitted order by all"
        ),
        "credit": " · ".join(credits),
        "last_match": last and f"{last.day} {last:%B %Y}",
        "positions": POSITIONS,
        "share_of_matches": SHARE_OF_MATCHES,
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


def data_files(database: Database, match_ids: list[int]) -> Iterator[tuple[str, str]]:
    """A key and a script for each `part` of each query's rows. DuckDB writes the JSON."""
    files = list(_QUERIES.glob("*.sql"))
    if match_ids:
        from xt_assets.report.gains import rated_actions

        database.connection.register("gains", rated_actions(database, match_ids).to_arrow())
        files += _QUERIES.glob("match/*.sql")
    parameters = {"shards": SHARDS, "match_ids": match_ids, "positions": list(POSITIONS)}
    for file in sorted(files):
        sql = file.read_text(encoding="utf-8")
        used = {key: value for key, value in parameters.items() if f"${key}" in sql}
        columns = database.query(f"select * exclude (part) from ({sql}) limit 0", used).columns
        row = f"json_array({', '.join(map(json.dumps, columns))})::varchar"
        # Sorted, so that the same rows make the same file.
        packed = f"select part, array_to_string(list_sort(list({row})), ',') from ({sql}) group by part order by part"
        for part, rows in database.query(packed, used).rows:
            key = f"{file.relative_to(_QUERIES).with_suffix('').as_posix()}/{part}"
            yield key, f"xt.receive({json.dumps(key)},{json.dumps(columns)},[{rows}]);\n"
