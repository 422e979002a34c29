"""Reading `xt.duckdb`. Imports nothing slow, so that a query answers at once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from xt_resources.competitions import find_league, parse_season
from xt_resources.errors import XtError, unknown
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    import duckdb
    import polars as pl


class Rows(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@dataclass(frozen=True)
class Database:
    connection: "duckdb.DuckDBPyConnection"

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Rows:
        result = self.connection.execute(sql, parameters)
        return Rows([column[0] for column in result.description or ()], result.fetchall())

    def frame(self, sql: str, parameters: Mapping[str, Any] | None = None) -> "pl.DataFrame":
        return self.connection.sql(sql, params=parameters).pl()

    def column(self, sql: str, parameters: Mapping[str, Any] | None = None) -> list[Any]:
        return [row[0] for row in self.query(sql, parameters).rows]

    def credit(self) -> str:
        return " ".join(
            self.column(
                "select credit from coverage union select credit from staging.understat_holdings order by all"
            )
        )

    def league(self, typed: str | None, held_in: str = "coverage") -> str | None:
        """The league that was meant, among those in one of our tables."""
        if typed is None:
            return None
        held = self.column(f"select distinct league from {held_in}")
        league = find_league(typed, held)
        if league not in held:
            raise unknown("league", league or typed, held)
        return league

    def season(self, typed: str | None, league: str | None = None) -> str:
        """The season that was meant. If none was typed, the latest with matches, leagues before tournaments."""
        held = self.column(
            "select season from coverage where matches_held > 0 and league = coalesce($league, league) "
            "order by is_tournament, season desc",
            {"league": league},
        )
        if not held:
            raise XtError("No matches with events are published here. See xt status.")
        season = held[0] if typed is None else parse_season(typed)
        if season not in held:
            raise unknown(f"{league} season" if league else "season", season, held)
        return str(season)


@contextmanager
def open_database(home: Home) -> Iterator[Database]:
    import duckdb

    if not home.database.exists():
        raise XtError(f"Nothing is published in {home.root} yet. Run xt build, or pass --home.")
    try:
        connection = duckdb.connect(
            home.database, read_only=True, config={"autoinstall_known_extensions": False}
        )
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise XtError(
                f"Another program has {home.database} open for writing. Open it read-only there."
            ) from error
        raise XtError(f"{home.database} cannot be opened. Run xt build to make it again.") from error
    with connection:
        connection.execute("set enable_progress_bar = false")
        yield Database(connection)
