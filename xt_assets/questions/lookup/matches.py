"""The matches that a query is of. The same SQL serves one match and a whole league-season."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import read, run, run_as_frame
from xt_resources.tables.matches import POSITIONS

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Matches:
    """A query names them by the condition `{{ chosen() }}`, and gives each row's `match_id`."""

    database: Database
    chosen: str
    parameters: Mapping[str, Any]
    has_events: bool = True  # Which source's they are, as each has its own ids.

    @classmethod
    def one(cls, database: Database, match_id: int, has_events: bool = True) -> "Matches":
        return cls(database, "match_id = $match_id", {"match_id": match_id}, has_events)

    @classmethod
    def of_season(cls, database: Database, league: str, season: str, has_events: bool = True) -> "Matches":
        chosen = "league = $league and season = $season"
        return cls(database, chosen, {"league": league, "season": season}, has_events)

    def _sql(self, query: str, parts: Mapping[str, str] | None) -> str:
        given = {"chosen": self.chosen, "positions": str(list(POSITIONS))}
        return read(query, **given | dict(parts or {}))

    def rows(self, query: str, parts: Mapping[str, str] | None = None, **parameters: Any) -> Rows:
        """`parts` are as for `queries.read`."""
        return run(
            self.database,
            self._sql(query, parts),
            **self.parameters,
            has_events=self.has_events,
            **parameters,
        )

    def frame(self, query: str, parts: Mapping[str, str] | None = None, **parameters: Any) -> "pl.DataFrame":
        sql = self._sql(query, parts)
        return run_as_frame(self.database, sql, **self.parameters, has_events=self.has_events, **parameters)
