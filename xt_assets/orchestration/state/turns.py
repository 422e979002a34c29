"""Builds of one home take turns. The lock dies with its process, so a killed build holds up no other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from xt_resources.errors import XtError
from xt_resources.sources.removing import finish_removals
from xt_resources.storage.home import Home


def build_lock(home: Home) -> FileLock:
    # One lock for the process, so that `xt build` can hold it around the run that takes it again.
    return FileLock(home.root / ".build.lock", is_singleton=True)


@contextmanager
def turn(home: Home, tell: Callable[[str], None]) -> Iterator[Home]:
    """Wait for the home's lock, and give the home afresh, since its settings may have changed during the wait."""
    if "?" in str(home.root):
        raise XtError(f"DuckDB cannot write under a path with a ? in it. Rename or move {home.root}")
    try:
        held = build_lock(home).acquire(blocking=False)
    except Timeout:
        tell("Waiting for another build of this home to finish.")
        held = build_lock(home).acquire(poll_interval=0.2)
    with held:
        finish_removals(home)  # One that was killed leaves half a season.
        yield Home(home.root)
