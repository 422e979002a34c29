"""The SQL behind the questions."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from xt_assets import DBT_MODELS
from xt_assets.questions.database import Database, Rows


@cache
def _files() -> dict[str, Path]:
    folders = (DBT_MODELS / "macros" / "rules", Path(__file__).parent)
    return {file.stem: file for folder in folders for file in folder.rglob("*.sql")}


@cache
def _text(name: str) -> str:
    return re.sub(r"\{% .*? %\}", "", _files()[name].read_text(encoding="utf-8"))


def read(name: str, /, **parts: str) -> str:
    """As in dbt, `{{ name() }}` stands for other SQL: a part given here, another query, or one of the marts' rules."""
    sql = parts[name] if name in parts else _text(name)
    return re.sub(r"\{\{ (\w+)\(\) \}\}", lambda call: read(call[1], **parts), sql)


def run(database: Database, sql: str, /, **parameters: Any) -> Rows:
    """Binds only the parameters that the query names, as DuckDB refuses any others."""
    return database.query(sql, {name: parameters[name] for name in re.findall(r"\$(\w+)", sql)})
