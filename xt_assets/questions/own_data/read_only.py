"""Checking that a user's SQL writes no file.

Attaching the database read-only protects that one attachment, and DuckDB has no setting that allows reading files
and forbids writing them. Nor does a statement's type tell, since a `select` may hold a `copy` in its `with`.
"""

import re
from itertools import pairwise

from xt_assets.questions.database import Database
from xt_resources.errors import XtError

# How a statement may begin. What is temporary is gone when the query ends.
_READS = re.compile(
    r"""(explain\ (analy[sz]e\ )?(\(\ (analy[sz]e|format)\ [\w ,]*\)\ )?)? (\(\ )* (
        select | from | with | values | table | (un)?pivot(_wider|_longer)? | show | desc(ribe)? | summarize | call
        | pragma\ (table_info | storage_info | database_(list|size) | show\w* | functions | version | platform)
        | create\ (or\ replace\ )?temp(orary)?\ (table | view | macro | function)
        | set\ variable
    )\ """,
    re.VERBOSE,
)
# These functions write logs or profiles, act outside the database, or run SQL that is given as text.
_WRITES = re.compile(r"enable_\w+|\w*checkpoint|\w+_external_resource(_type)?|query|\w+_execute\w*")


def _words(statement: str) -> list[str]:
    """Split a statement as DuckDB does, in lower case and without its comments. Quoted words keep their quotes."""
    import duckdb

    text, tokens = statement.encode(), duckdb.tokenize(statement)
    ends = [*(start for start, _ in tokens[1:]), len(text)]
    return [
        text[start:end].decode(errors="replace").strip().lower()
        for (start, kind), end in zip(tokens, ends, strict=False)
        if kind != duckdb.token_type.comment
    ]


def _refused_word(words: list[str]) -> str | None:
    if not _READS.match(" ".join(words) + " "):
        return words[0]
    for word, following in pairwise(words):
        if word == "(" and following == "copy":
            return following
        if following.startswith("(") and _WRITES.fullmatch(name := word.strip("\"'")):
            return name
    return None


def check_read_only(database: Database, query: str) -> None:
    """Refuse the whole query, before any of it runs, if one of its statements could write."""
    for statement in database.connection.extract_statements(query):
        if word := _refused_word(_words(statement.query)):
            raise XtError(
                f"A query is read-only, so this {word} is refused. To save its rows, use xt sql --out FILE."
            )
