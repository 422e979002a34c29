"""Text as people save and type it."""

import json
import re
from contextlib import suppress
from typing import Any

from anyascii import anyascii

# A spreadsheet runs text that starts like this. DuckDB reads the pattern too.
FORMULA = re.compile(r"^ *[-=+@\t\r]")


def decode(content: bytes) -> str:
    """The text of a file saved by an editor, a browser or a spreadsheet.

    The first encoding that fits is taken. A guess from the letters would misread a rare name in sound UTF-8.
    """
    if not content.lstrip(b"\xef\xbb\xbf\xff\xfe\0"):  # Nothing but a byte-order mark.
        return ""
    if json.detect_encoding(content) == "utf-8":
        with suppress(UnicodeDecodeError):
            return content.decode()
    from bs4 import UnicodeDammit  # Slow to import, and most files need none of it.

    return str(UnicodeDammit(content, [json.detect_encoding(content), "cp1252", "latin-1"]).unicode_markup)


def slug(name: str) -> str:
    """Lower-case ASCII words joined by hyphens: safe in a path, and equal however a name was typed."""
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def spreadsheet_safe(value: Any) -> Any:
    """Put an apostrophe before text that starts like a formula, so that a spreadsheet does not run it."""
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
