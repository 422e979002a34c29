"""The database of described, empty tables from which publishing starts."""

import shutil
from pathlib import Path

import duckdb

from xt_assets.orchestration.publishing.contents import published_tables
from xt_assets.questions.database import EDITION
from xt_resources.code_version import digest
from xt_resources.sql import BOUNDED, OFFLINE
from xt_resources.storage.cache import made_once
from xt_resources.storage.versions import FILE, FORMAT, empty_draft
from xt_resources.tables import published_columns
from xt_resources.tables.schema import Table
from xt_resources.tables.views import VIEWS, View

SETTINGS = OFFLINE | BOUNDED | {"checkpoint_threshold": "1GB"}
STAGING = f"""
    create schema if not exists staging;
    create or replace table staging.edition as select {EDITION} as edition;
    comment on table staging.edition is 'A question is refused unless its code is for this edition of the tables.';
    create or replace table staging.loaded (name text, league text, season text, key text[], batch text);
    comment on table staging.loaded is 'A slice of a table that the last build loaded, and what picks its batch.';
    create or replace table staging.changed_seasons (season text);
    comment on table staging.changed_seasons is 'A season whose rows in the marts the last build replaced.';
    create table if not exists staging.slices (name text, file text, value text, digest ubigint);
    comment on table staging.slices is 'The digest of one season or matrix in a lake file, of a table that spans many.';
"""


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _definition(table: Table) -> str:
    name, columns = f"{table.schema}.{table.name}", published_columns(table)
    fields = ", ".join(f'"{c.name}" {c.type}{"" if c.nullable else " not null"}' for c in columns)
    comments = (f'comment on column {name}."{c.name}" is {quoted(c.description)}' for c in columns)
    return ";".join(
        [
            f"create table {name} ({fields})",
            f"comment on table {name} is {quoted(table.description)}",
            *comments,
        ]
    )


def _view(view: View) -> str:
    meanings = {each.name: each.description for each in published_columns(view.of_table)} | view.more_columns
    return ";".join(
        [
            f"create view {view.name} as {view.query}",
            f"comment on view {view.name} is {quoted(view.description)}",
            *(f'comment on column {view.name}."{name}" is {quoted(text)}' for name, text in meanings.items()),
        ]
    )


def start_afresh(folder: Path) -> None:
    """Put a database of empty tables in the folder. Describing their columns is slow, so all homes share one."""
    definitions = ";".join([STAGING, *map(_definition, published_tables()), *map(_view, VIEWS)])

    def define(shared: Path) -> None:
        empty_draft(shared)
        with duckdb.connect(shared / FILE, config=SETTINGS) as connection:
            # In one transaction, or each column's comment would wait for the disk.
            connection.execute(f"begin; {definitions}; commit")

    version = digest(definitions, FORMAT, duckdb.__version__)
    shutil.copyfile(made_once("tables", version, FILE, define) / FILE, folder / FILE)
