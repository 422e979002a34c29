"""Questions read `xt.duckdb` through this module. It imports nothing slow, so that a query answers at once."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, wraps
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast

from xt_assets.questions.leaning import models_credit, with_models
from xt_resources.competitions import find_league, parse_season
from xt_resources.errors import XtError, unknown
from xt_resources.quiet import hide_progress_bar
from xt_resources.storage.busy import is_busy
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    import duckdb
    import polars as pl

# Each database is stamped with this. Raise it when a question comes to need what older ones lack, or to read it anew.
EDITION = 1

Question = TypeVar("Question", bound=Callable[..., Any])
_Answer = TypeVar("_Answer")
_Given = TypeVarTuple("_Given")


def distinct(columns: Sequence[str]) -> list[str]:
    """Number the columns that share a name, as DuckDB's own frames do: `xt` and `xt_1`."""
    names: list[str] = []
    for name in columns:
        spare = (new for n in count(1) if (new := f"{name}_{n}") not in names and new not in columns)
        names.append(next(spare) if name in names else name)
    return names


@cache
def _polars_type(kind: str) -> "pl.DataType":
    import polars as pl

    from xt_resources.sql import connect

    if kind == "INTERVAL":  # Polars cannot take DuckDB's intervals, only Python's.
        return pl.Duration()
    with connect() as scratch:
        return scratch.sql(f"select null::{kind}").pl().dtypes[0]


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[tuple[Any, ...]]
    types: list[str]  # As DuckDB spells them.

    @classmethod
    def of(cls, frame: "pl.DataFrame") -> "Rows":
        from xt_resources.sql import connect

        with connect() as scratch:
            return cls(
                frame.columns, frame.rows(), list(map(str, scratch.from_arrow(frame.to_arrow()).types))
            )

    @classmethod
    def typed(cls, types: Mapping[str, str], rows: Sequence[tuple[Any, ...]]) -> "Rows":
        return cls(list(types), list(rows), list(types.values()))

    @classmethod
    def of_records(cls, types: Mapping[str, str], records: Iterable[Mapping[str, Any]]) -> "Rows":
        """Take the columns that `types` names from each record. One that a record lacks is null."""
        return cls.typed(types, [tuple(map(record.get, types)) for record in records])

    def records(self) -> list[dict[str, Any]]:
        keys = distinct(self.columns)
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def where(self, test: Callable[[dict[str, Any]], bool]) -> "Rows":
        kept = [row for row, record in zip(self.rows, self.records(), strict=True) if test(record)]
        return Rows(self.columns, kept, self.types)

    def without(self, *names: str) -> "Rows":
        kept = [at for at, name in enumerate(self.columns) if name not in names]
        rows = [tuple(row[at] for at in kept) for row in self.rows]
        return Rows([self.columns[at] for at in kept], rows, [self.types[at] for at in kept])

    def frame(self) -> "pl.DataFrame":
        """Return the rows as a frame, whose types are the same whether or not there are any values."""
        import polars as pl

        schema = zip(distinct(self.columns), map(_polars_type, self.types), strict=True)
        return pl.DataFrame(self.rows, list(schema), orient="row")


def asked_often(question: Question) -> Question:
    """Mark a question whose small answer the site's parts may share. No caller may change that answer."""

    @wraps(question)
    def ask(database: "Database", *arguments: Hashable) -> Any:
        return database.recall(question, *arguments)

    return cast(Question, ask)


@dataclass(frozen=True)
class Database:
    connection: "duckdb.DuckDBPyConnection"

    def recall(self, question: Callable[..., Any], *arguments: Hashable) -> Any:
        """See `asked_often`. An ordinary connection remembers nothing."""
        return question(self, *arguments)

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Rows:
        result = self.connection.execute(sql, parameters)
        described = result.description or ()
        return Rows([each[0] for each in described], result.fetchall(), [str(each[1]) for each in described])

    def frame(self, sql: str, parameters: Mapping[str, Any] | None = None) -> "pl.DataFrame":
        return self.connection.sql(sql, params=parameters).pl()

    def column(self, sql: str, parameters: Mapping[str, Any] | None = None) -> list[Any]:
        return [row[0] for row in self.query(sql, parameters).rows]

    @contextmanager
    def lent(self, **frames: "pl.DataFrame") -> Iterator[None]:
        """Let queries read the frames by these names, until the block ends."""
        for name, frame in frames.items():
            self.connection.register(name, frame.to_arrow())
        try:
            yield
        finally:
            for name in frames:
                self.connection.unregister(name)

    @asked_often
    def has_table(self, name: str) -> bool:
        return bool(self.column("select 1 from duckdb_tables() where table_name = $name", {"name": name}))

    @asked_often
    def ranking_matrix(self) -> str | None:
        """Return the id of the one matrix behind every ranking."""
        return next(iter(self.column("select matrix_id from player_metrics limit 1")), None)

    def match_keys(self) -> set[str]:
        """Name every match and league-season that the database says anything of. A removal shortens the list."""
        return set(
            self.column(
                """
                select concat_ws(' ', league, season, match_id) from matches
                union select concat_ws(' ', league, season, match_id) from rejected_matches
                union select concat_ws(' ', league, season, match_id, 'understat') from understat_matches
                    where home_goals is not null
                union select concat_ws(' ', league, season) from fixtures
                """
            )
        )

    def credit(self, with_understat: bool = False) -> str:
        """Give the credit for the home's events. Only contexG and Understat's own tables use Understat's data."""
        understat = " union select credit from staging.understat_holdings" * with_understat
        data = self.column(f"select distinct credit from coverage{understat} order by all")
        return with_models(" ".join(data), self.models_credit())

    @asked_often
    def models_credit(self) -> str:
        """Say whether the models are the home's own or lean on the reference."""
        if not self.has_table(
            "reference_shares"
        ):  # A query still answers before the first build after an upgrade.
            return ""
        rows = self.query("select model, share, matches from reference_shares").rows
        return models_credit({model: share for model, share, _ in rows}, rows[0][2]) if rows else ""

    def league(self, typed: str | None, held_in: str = "coverage") -> str | None:
        """Find the league that was meant, among those in one of our tables."""
        if typed is None:
            return None
        held = self.column(f"select distinct league from {held_in}")
        league = find_league(typed, held)
        if league not in held:
            raise unknown("league", league or typed, held)
        return league

    def season(self, typed: str | None, league: str | None = None) -> str:
        """Find the season that was meant. The default is the latest with matches, leagues before tournaments."""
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


def _attach(connection: "duckdb.DuckDBPyConnection", home: Home) -> None:
    import duckdb

    path = str(home.database).replace("'", "''")
    try:
        connection.execute(f"attach '{path}' as xt (read_only); use xt")
    except duckdb.Error as error:
        is_ours = "file handle conflict" in str(error)
        if is_ours or is_busy(home.database, error):
            who = "This program" if is_ours else "Another program"
            raise XtError(f"{who} has {home.database} open for writing. Open it read-only there.") from error
        raise XtError(f"{home.database} cannot be opened. Run xt build to make it again.") from error


def _check_edition(database: Database, home: Home) -> None:
    import duckdb

    try:
        [edition] = database.column("from staging.edition")
    except duckdb.CatalogException:
        edition = 0
    if edition != EDITION:
        when = "an earlier" if edition < EDITION else "a later"
        raise XtError(f"{home.database} is from {when} version. Run xt build once.")


@contextmanager
def open_database(home: Home, *, any_edition: bool = False, **settings: Any) -> Iterator[Database]:
    """Open the published database. A user's own query may ask for `any_edition`, as it says itself what it needs."""
    import duckdb

    if not home.database.exists():
        raise XtError(f"Nothing is published in {home.root} yet. Run xt build, or pass --home.")
    # `duckdb.connect(path)` would share a notebook's own connection to the file, and refuse other settings than its.
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "temp_directory": f"{home.database.resolve()}.tmp",
    }
    with duckdb.connect(config=config | settings) as connection:
        _attach(connection, home)
        hide_progress_bar(connection)
        if not any_edition:
            _check_edition(Database(connection), home)
        yield Database(connection)


def ask(home: Home, question: Callable[[Database, *_Given], _Answer], *given: *_Given) -> _Answer:
    """Open the home's database, put one question to it, and close it."""
    with open_database(home) as database:
        return question(database, *given)
