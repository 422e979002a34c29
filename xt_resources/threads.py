"""Working on several league-seasons at once."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

# A full season takes up to 1 GB while it is computed. Further cores go to DuckDB's and Polars' own threads.
AT_ONCE = min(os.cpu_count() or 1, 4)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def on_every_core(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Give the work's result for each item, in order. After a failure, no more are begun."""
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(threads.map(work, items))
