"""Which tables a part of the site reads, and whether its rows of them have changed."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Any

from xt_assets.questions.database import Database, Rows
from xt_assets.report.parts import PartScope
from xt_resources.code_version import digest
from xt_resources.quiet import hide_progress_bar

if TYPE_CHECKING:
    import polars as pl

# By question and arguments: the answer, and the words of the queries behind it.
Answers = dict[Hashable, tuple[Any, set[str]]]


@dataclass(frozen=True)
class Watched(Database):
    """Notes every word of every query, since any may name a table."""

    answers: Answers
    words: set[str] = field(default_factory=set)

    def recall(self, question: Callable[..., Any], *arguments: Hashable) -> Any:
        """A part that shares an answer has read its tables too."""
        key = question, *arguments
        if key not in self.answers:
            apart = Watched(self.connection, self.answers)
            self.answers[key] = question(apart, *arguments), apart.words
        answer, words = self.answers[key]
        self.words.update(words)
        return answer

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Rows:
        self._note(sql)
        return super().query(sql, parameters)

    def frame(self, sql: str, parameters: Mapping[str, Any] | None = None) -> "pl.DataFrame":
        self._note(sql)
        return super().frame(sql, parameters)

    def _note(self, sql: str) -> None:
        self.words.update(re.findall(r"\w+", re.sub(r"(?m)^\s*--.*", "", sql)))


@contextmanager
def watched(database: Database, answers: Answers) -> Iterator[Watched]:
    """A connection of its own, for one thread."""
    with database.connection.cursor() as cursor:
        cursor.execute("use xt")
        hide_progress_bar(cursor)
        yield Watched(cursor, answers)


class Digests:
    """Of each table's rows, by league-season. `published` has those that the lake gave, by table and slice."""

    def __init__(self, database: Database, published: Mapping[str, Mapping[str, Any]]) -> None:
        self._published, self._lock = published, Lock()
        self._digests: dict[str, dict[tuple[str, ...], Any]] = {}
        self._tables = {
            name: (schema, dict(zip(columns, types, strict=True)))
            for name, schema, columns, types in database.query(
                "select table_name, schema_name, list(column_name order by column_index), "
                "list(data_type order by column_index) from duckdb_columns() "
                "where database_name = 'xt' and not internal and schema_name in ('main', 'staging') group by all"
            ).rows
        }

    def tables_among(self, words: Collection[str]) -> list[str]:
        return sorted(name for name in self._tables if name in words)

    def of(self, database: Database, tables: Collection[str], scope: PartScope) -> str:
        return digest([(name, self._within(database, name, scope)) for name in self.tables_among(tables)])

    def _within(self, database: Database, table: str, scope: PartScope) -> list[Any]:
        with self._lock:
            if table not in self._digests:
                self._digests[table] = self._by_league_season(database, table)
        # Where leagues are ranked together, a player's row may stand under any league that they played in.
        any_league = "ranked_with" in self._tables[table][1] and table != "coverage"
        return [
            (key, value)
            for key, value in sorted(self._digests[table].items())
            if not (key and scope.season)
            or key[1] in scope.other_seasons
            or (key[1] == scope.season and (any_league or key[0] in scope.leagues))
        ]

    def _by_league_season(self, database: Database, table: str) -> dict[tuple[str, ...], Any]:
        schema, columns = self._tables[table]
        slices, has_seasons = self._published.get(table), {"league", "season"} <= set(columns)
        if slices is not None and not (has_seasons and "" in slices):
            return {tuple(name.split()): value for name, value in slices.items()}
        # At the precision that a page shows, since a sum's last digit can differ between builds.
        cells = ", ".join(f'"{name}"{"::float" * (kind == "DOUBLE")}' for name, kind in columns.items())
        keys = "coalesce(league, ''), coalesce(season, ''), " * has_seasons
        rows = database.query(f'select {keys}sum(hash({cells})) from {schema}."{table}" group by all').rows
        return {tuple(key): value for *key, value in rows}
