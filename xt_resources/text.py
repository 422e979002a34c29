"""Text as people save and type it."""

import re

from anyascii import anyascii

from xt_resources.errors import XtError


def decode(content: bytes) -> str:
    """The text of a file saved by an editor, a browser or a spreadsheet."""
    from charset_normalizer import from_bytes  # Slow to import, and queries never decode a file.

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=1.0).best()
    if best is None:
        raise XtError("it is not a text file")
    return str(best)


def slug(name: str) -> str:
    """Lower-case ASCII words joined by hyphens: safe in a path, and equal however a name was typed."""
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)
