"""Saving a query's rows as CSV, Parquet or JSON. DuckDB streams them to the file, so they need not fit in memory."""

from pathlib import Path
from typing import TYPE_CHECKING

from xt_assets.questions.database import Database, distinct
from xt_resources.errors import UsageError
from xt_resources.text import FORMULA, spreadsheet_safe

if TYPE_CHECKING:
    import duckdb

_OPTIONS = {".csv": "format csv, header", ".parquet": "format parquet", ".json": "format json, array"}

# Text in quotes, or else a number that JSON has no word for.
_TEXT_OR_NAN = r"""("(?:[^"\\]|\\.)*")|NaN|-?Infinity"""


def export_format(file: Path) -> str:
    """Return the file's ending, or refuse one that names no format."""
    if (suffix := file.suffix.lower()) not in _OPTIONS:
        raise UsageError(f"--out {file} must end in {' or '.join(_OPTIONS)}.")
    return suffix


def _without_nan(value: str) -> str:
    """Select a list or a struct as JSON, with null for NaN and infinity at any depth."""
    text = f"to_json({value})::text"
    # A pattern has only one replacement. So a mark goes after text and in place of NaN, and is then told apart.
    marked = rf"regexp_replace({text}, '{_TEXT_OR_NAN}', '\1' || chr(1), 'g')"
    mended = f"""replace(replace({marked}, '"' || chr(1), '"'), chr(1), 'null')"""
    return f"if(regexp_matches({text}, 'NaN|Infinity'), {mended}, {text})::json"


def _column(number: int, name: str, kind: str, suffix: str, as_printed: bool) -> str:
    """Select a column so that a spreadsheet runs none of it, and JSON has no NaN, as when rows are printed."""
    value = f"#{number}"
    if suffix == ".csv":
        name = spreadsheet_safe(name)
        if kind in ("varchar", "enum", "variant", "union", "blob"):
            text = f"{value}::text"
            value = f"if(regexp_matches({text}, '{FORMULA.pattern}'), '''' || {text}, {text})"
        elif kind == "boolean" and as_printed:
            value = f"case {value} when true then 'True' when false then 'False' end"
    elif suffix == ".json" and kind in ("float", "double"):
        value = f"if(isfinite({value}), {value}, null)"
    elif suffix == ".json" and kind in ("list", "array", "struct", "tuple", "map", "union", "variant"):
        value = _without_nan(value)
    return '{} as "{}"'.format(value, name.replace('"', '""'))


def write_rows(
    database: Database, rows: "duckdb.DuckDBPyRelation", file: Path, suffix: str, as_printed: bool = False
) -> int:
    """Write the rows to the file in the format that `suffix` names, and return how many there were."""
    described = enumerate(zip(distinct(rows.columns), rows.types, strict=True), 1)
    columns = ", ".join(
        _column(number, name, kind.id, suffix, as_printed) for number, (name, kind) in described
    )
    if suffix == ".json":  # To keep the order, each thread would hold more text than the memory allows.
        database.connection.execute("set threads = 1")
    database.connection.register("xt_exported_rows", rows)
    copy = f"copy (select {columns} from xt_exported_rows) to $file ({_OPTIONS[suffix]}, use_tmp_file false)"
    return int(database.column(copy, {"file": str(file)})[0])
