"""The SQL behind `xt top`, `xt player`, `xt team` and `xt match`."""

import re
from pathlib import Path
from typing import Any

from xt_assets.questions.database import Database, Rows


def read(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def run(database: Database, sql: str, **parameters: Any) -> Rows:
    """Binds only the parameters that the query names, as DuckDB refuses any others."""
    return database.query(sql, {name: parameters[name] for name in re.findall(r"\$(\w+)", sql)})
