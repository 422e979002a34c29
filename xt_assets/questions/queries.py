"""The SQL behind the questions. Jinja puts a query together, and DuckDB binds its values."""

import re
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xt_assets import DBT_MODELS
from xt_assets.questions.database import Database, Rows

if TYPE_CHECKING:
    import jinja2
    import polars as pl

# Each of these files holds a macro of the same name, which the marts use too.
_RULES = DBT_MODELS / "macros" / "rules"


@cache
def _files() -> dict[str, Path]:
    return {file.stem: file for folder in (_RULES, Path(__file__).parent) for file in folder.rglob("*.sql")}


@cache
def _template(text: str) -> "jinja2.Template":
    import jinja2

    return jinja2.Template(text, undefined=jinja2.StrictUndefined, keep_trailing_newline=True)


def render(text: str, /, **parts: str) -> str:
    """Render SQL in which, as in dbt, `{{ name() }}` stands for a part given here, another query or a mart's rule.

    A part is a template too, so it must never hold what a user typed. That is bound as a `$parameter`.
    """
    if "{" not in text:  # This spares a simple command the time to load Jinja.
        return text
    return _template(text).render({name: partial(read, name, **parts) for name in (*_files(), *parts)})


@lru_cache(maxsize=4096)
def read(name: str, /, **parts: str) -> str:
    """Render the query in the file of that name, unless a part replaces it."""
    if name in parts:
        return render(parts[name], **parts)
    text = _files()[name].read_text(encoding="utf-8")
    return render(text + "{{ " + name + "() }}" if _files()[name].parent == _RULES else text, **parts)


def render_model(file: Path, is_replaced: str) -> str:
    """Render one of dbt's models as a plain query, which names its tables without their schemas."""

    def ref(name: str) -> str:
        staged = DBT_MODELS / "models" / "staging" / f"{name}.sql"
        return f"({render_model(staged, is_replaced)})" if staged.exists() else name

    text = "".join(
        each.read_text(encoding="utf-8") for each in (DBT_MODELS / "macros" / "rank_among.sql", file)
    )
    rules = {name: partial(read, name) for name in _files()}
    return _template(text).render(
        rules, ref=ref, source=lambda _, name: name, is_replaced=lambda: is_replaced
    )


def _named_in(sql: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """Keep only the parameters that the query names, as DuckDB refuses any others."""
    return {name: parameters[name] for name in re.findall(r"\$(\w+)", sql)}


def run(database: Database, sql: str, /, **parameters: Any) -> Rows:
    return database.query(sql, _named_in(sql, parameters))


def run_as_frame(database: Database, sql: str, /, **parameters: Any) -> "pl.DataFrame":
    return database.frame(sql, _named_in(sql, parameters))
