"""The rows of each query in `queries/`, for each value of its `part` column."""

from collections.abc import Iterator
from pathlib import Path

from xt_assets.questions.database import Database
from xt_assets.questions.queries import read
from xt_assets.report.packing import split
from xt_assets.report.parts import HOME, Data, Scope, part
from xt_resources.ratings import BY_METRIC
from xt_resources.tables.roles import ROLES

_PARTS = {
    "all_held": "select if(is_tournament, league || '-' || season, season) as ranking, * from ({{ seasons_held() }})",
    "rankings": "select league, season, ranking from ({{ all_held() }}) where has_events",
}


@part(HOME)
def queries(database: Database, scope: Scope) -> Iterator[Data]:
    parameters = {"shards": 64, "match_ids": [], "roles": list(ROLES), "metrics": list(BY_METRIC)}
    for file in sorted((Path(__file__).parents[1] / "queries").glob("*.sql")):
        sql = read("text", text=file.read_text(encoding="utf-8"), **_PARTS)
        used = {key: value for key, value in parameters.items() if f"${key}" in sql}
        for key, rows in split(database.frame(f"from ({sql}) order by all", used), "part", 9).items():
            yield Data(f"{file.stem}/{key}", rows)
