"""Columns of numbers as bytes in base 64, for figures that must keep every digit. `numbers` reads them in a page."""

from base64 import b64encode
from typing import Any

import numpy as np


def _text(values: np.ndarray) -> str:
    return f"{values.dtype.str[1:]}{b64encode(values.tobytes()).decode()}"


def exact(column: Any) -> str:
    """In the fewest bytes that lose nothing. A missing value is NaN."""
    values = np.asarray(column, "<f8")
    with np.errstate(invalid="ignore"):
        tried = (values.astype(kind) for kind in ("<u1", "<u2", "<u4", "<f4"))
        return _text(next((each for each in tried if np.array_equal(each, values, equal_nan=True)), values))


def rough(column: Any) -> str:
    """To seven digits, for what is shown but decides no rank."""
    return _text(np.asarray(column, "<f4"))
