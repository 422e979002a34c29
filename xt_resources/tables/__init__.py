"""Every table's columns and key, declared once, in a module for each topic."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from xt_resources.tables.schema import Column, Table


@cache
def all_tables() -> tuple[Table, ...]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    tables = {t.name: t for module in modules for t in vars(module).values() if isinstance(t, Table)}
    return tuple(tables.values())


def extensions(table: Table) -> list[Table]:
    return [other for other in all_tables() if other.extends is table]


def parts(table: Table) -> list[Table]:
    """The lake tables that hold a published table's rows."""
    return [other for other in all_tables() if other.part_of is table] or [table]


def published_columns(table: Table) -> list[Column]:
    added = (c for other in extensions(table) for c in other.columns if c.name not in table.key)
    return [*table.scope_columns, *table.columns, *(replace(column, nullable=True) for column in added)]
