"""The sources' names, which are also their folders in `raw/`. Importing none of them keeps this quick."""

from functools import cache
from pathlib import Path


@cache
def source_names() -> list[str]:
    return sorted(module.parent.name for module in Path(__file__).parent.glob("sources/*/source.py"))
