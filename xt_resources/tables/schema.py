"""How a table is declared. The lake, the checks, the database's comments and the docs all read this."""

from dataclasses import dataclass, replace
from enum import Enum

from xt_resources.competitions import Partition


class Scope(Enum):
    """What one file of a table covers. The value names the columns that say which file a row is in."""

    SEASON = ("league", "season")
    LEAGUE = ("league",)
    HOME = ()

    def __new__(cls, *columns: str) -> "Scope":
        # Left to itself, Python 3.11.2 (Debian 12's) puts a bare object in place of an empty tuple.
        scope = object.__new__(cls)
        scope._value_ = columns
        return scope

    def narrow(self, partition: Partition) -> Partition:
        return Partition(*partition[: len(self.value)])


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # As DuckDB spells it.
    description: str
    nullable: bool = False
    values: tuple[str, ...] = ()  # If given, the only values allowed.
    # Few providers record it, so a source may leave it out. It is then null.
    optional: bool = False


def if_recorded(name: str, type_: str, description: str, values: tuple[str, ...] = ()) -> Column:
    """Declare a column that is null wherever the provider does not say."""
    return Column(name, type_, f"{description} Null where the provider does not say.", True, values, True)


LEAGUE = Column("league", "VARCHAR", "The competition, such as `premier-league`.")
SEASON = Column("season", "VARCHAR", "The season, such as `2022-23`, or `2018` for one played within a year.")


@dataclass(frozen=True)
class Table:
    """A lake table. `columns` and `key` leave out the league and season that its scope supplies."""

    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    scope: Scope = Scope.SEASON
    published: bool = False
    # `main` is for users; `staging` is for what only dbt reads.
    schema: str = "main"
    # Published as more columns of that table, joined on its key.
    extends: "Table | None" = None
    # Published as some of the rows of that table.
    part_of: "Table | None" = None

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def scope_columns(self) -> tuple[Column, ...]:
        return (LEAGUE, SEASON)[: len(self.scope.value)]

    def pick(self, *names: str) -> tuple[Column, ...]:
        by_name = {column.name: column for column in self.columns}
        return tuple(by_name[name] for name in names)

    def part(self, name: str, description: str, scope: Scope | None = None) -> "Table":
        """A lake table that supplies some of this published table's rows."""
        scope = scope or self.scope
        return replace(self, name=name, description=description, scope=scope, published=False, part_of=self)

    def extension(self, name: str, description: str, *columns: Column) -> "Table":
        """A lake table that adds columns to this published table. Rows that it lacks get nulls."""
        return Table(name, description, (*self.pick(*self.key), *columns), self.key, self.scope, extends=self)
