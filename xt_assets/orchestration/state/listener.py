"""Whoever is watching a build: a terminal, a notebook, or no one."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from xt_resources.progress import Progress


@dataclass(frozen=True)
class Listener:
    tell: Callable[[str], None] = lambda message: None
    progress: Callable[[str], AbstractContextManager[Progress]] = lambda label: nullcontext(
        lambda done, total: None
    )
