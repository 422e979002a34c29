"""Writes `docs/tables.md` from the tables' declarations and the marts' YAML: `make docs`."""

from collections.abc import Iterator, Sequence

import yaml

from xt_assets.orchestration.publishing.dbt_project import project_files
from xt_resources.tables import all_tables, published_columns
from xt_resources.tables.schema import Column
from xt_resources.tables.views import VIEWS

_INTRODUCTION = """\
# Tables

These are in the schema `main` of `xt.duckdb`, where the same words are their comments. `make docs` writes this page
from their declarations.

Coordinates are metres on a 105 x 68 pitch. The acting team attacks towards x = 105, and y = 0 is its right touchline.
A table is empty where the home lacks what it needs.
""" + "".join(f"\n`{view.name}`: {view.description}\n" for view in VIEWS)

Entry = tuple[
    str, str, Sequence[str], list[tuple[str, str]]
]  # A name, what a row is, the key and the columns.


def _meaning(column: Column) -> str:
    values = ", ".join(f"`{value}`" for value in column.values)
    return f"{column.description} One of {values}." if values else column.description


def _entries() -> Iterator[Entry]:
    for table in all_tables():
        if table.published and table.schema == "main":
            columns = [(column.name, _meaning(column)) for column in published_columns(table)]
            yield table.name, table.description, [*table.scope.value, *table.key], columns
    for file in project_files():
        if file.parent.name == "marts" and file.suffix == ".yml":
            for mart in yaml.safe_load(file.read_bytes())["models"]:
                key = [
                    name
                    for test in mart.get("data_tests", ())
                    for name in test["unique_key"]["arguments"]["key"]
                ]
                yield (
                    mart["name"],
                    mart["description"],
                    key,
                    [(c["name"], c["description"]) for c in mart["columns"]],
                )


def _rows(columns: list[tuple[str, str]]) -> Iterator[str]:
    """Write a row for each column. A total and its rate per 90 share one."""
    names = {name for name, _ in columns}
    for name, meaning in columns:
        if not (name.endswith("_per90") and name.removesuffix("_per90") in names):
            yield f"| `{name}`{f', `{name}_per90`' if f'{name}_per90' in names else ''} | {meaning} |"


def reference() -> str:
    entries = sorted(_entries())
    lines = [_INTRODUCTION, "| Table | A row is |", "|---|---|"]
    lines += [f"| [`{name}`](#{name}) | {description} |" for name, description, *_ in entries]
    for name, description, key, columns in entries:
        lines += [
            "",
            f"## {name}",
            "",
            f"{description} Key: `{'`, `'.join(key)}`." if key else description,
            "",
        ]
        lines += ["| Column | Meaning |", "|---|---|", *_rows(columns)]
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference())
