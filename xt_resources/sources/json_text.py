"""JSON as people save it, made fit for a parser."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from xt_resources.errors import XtError
from xt_resources.text import decode

if TYPE_CHECKING:
    import numpy as np

MAX_JSON_DEPTH = 100
_PIECE = 200_000
_SHORT = 30_000  # A text of fewer bytes, such as a match's shots, seldom has enough brackets to be too deep.
_ESCAPE, _QUOTE = b'\\"'


def utf8(content: bytes) -> bytes:
    # ASCII is UTF-8 already, unless it is UTF-16 or UTF-32, which have a nought among their first bytes.
    return content if content.isascii() and 0 not in content[:4] else decode(content).encode()


def _pieces(content: bytes, overlap: int = 0) -> "Iterator[np.ndarray]":
    """Each is small enough to stay in the processor's cache."""
    import numpy as np

    codes = np.frombuffer(content, np.uint8)
    return (codes[start : start + _PIECE + overlap] for start in range(0, len(codes), _PIECE))


def count_values(content: bytes) -> int:
    """At most about this many."""
    import numpy as np

    return sum(int(np.count_nonzero(piece == mark)) for piece in _pieces(content) for mark in b",[")


def check_nesting(content: bytes) -> None:
    """Parsers recurse, so JSON is measured before one sees it."""
    if len(content) < _SHORT and content.count(b"{") + content.count(b"[") <= MAX_JSON_DEPTH:
        return
    import numpy as np

    escaped_quotes = (
        ((piece[:-1] == _ESCAPE) & (piece[1:] == _QUOTE)).any() for piece in _pieces(content, 1)
    )
    if _ESCAPE in content and any(escaped_quotes):
        content = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    depth = quotes = 0
    for piece in _pieces(content):
        curly = piece | 0x20  # Square brackets become curly ones.
        opens = curly == ord("{")
        brackets = np.flatnonzero(opens | (curly == ord("}")))
        # Quotes are counted eight bytes at a time. A bracket after an odd number of them is text.
        bits, eight = np.packbits(piece == _QUOTE, bitorder="little"), brackets >> 3
        so_far = quotes + np.bitwise_count(bits).cumsum(dtype=np.int32)
        before = so_far[eight] - np.bitwise_count(bits[eight] >> (brackets.astype(np.uint8) & 7))
        steps = (2 * opens[brackets].view(np.int8) - 1) * (before & 1 == 0)
        depths = depth + steps.cumsum(dtype=np.int32)
        if depths.max(initial=0) > MAX_JSON_DEPTH:
            raise XtError(f"its JSON is nested over {MAX_JSON_DEPTH} deep")
        depth, quotes = depths[-1] if len(depths) else depth, so_far[-1] % 2


def json_bytes(content: bytes) -> bytes:
    """UTF-8 without a byte-order mark. An error's message is a cause, to put after a file's name."""
    content = utf8(content)
    check_nesting(content)
    return content
