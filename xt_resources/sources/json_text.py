"""JSON as people save it, made fit for a parser."""

from xt_resources.errors import XtError
from xt_resources.text import decode

MAX_JSON_DEPTH = 100
_PIECE = 1_000_000


def utf8(content: bytes) -> bytes:
    return decode(content).encode()


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = bytes.maketrans(b'[{]}"', b"\x01\x01\xff\xff\x00")


def check_nesting(content: bytes) -> None:
    """Parsers recurse, so JSON is measured before one sees it."""
    import numpy as np

    if b"\\" in content and b'\\"' in content:
        content = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    depth = quotes = 0
    for start in range(0, len(content), _PIECE):
        marks = content[start : start + _PIECE].translate(_STEPS, _NOT_STRUCTURE)
        steps = np.frombuffer(marks, np.int8)
        brackets = np.flatnonzero(steps)
        quotes_before = quotes + brackets - np.arange(len(brackets))
        depths = depth + np.cumsum(steps[brackets[quotes_before & 1 == 0]], dtype=np.int64)
        if depths.max(initial=0) > MAX_JSON_DEPTH:
            raise XtError(f"its JSON is nested over {MAX_JSON_DEPTH} deep")
        depth = int(depths[-1]) if len(depths) else depth
        quotes += len(steps) - len(brackets)


def json_bytes(content: bytes) -> bytes:
    """UTF-8 without a byte-order mark. An error's message is a cause, to put after a file's name."""
    content = utf8(content)
    check_nesting(content)
    return content
