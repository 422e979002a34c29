"""Telling which source a user's files are from."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from xt_resources.errors import UsageError, XtError
from xt_resources.source_names import source_names
from xt_resources.sources.contract import Source, get_source
from xt_resources.sources.incoming import MB, Incoming, walk
from xt_resources.sources.kinds import Causes, owner_of_page, what_it_is
from xt_resources.sources.tabular.layouts import WHOSE

# Enough to tell, without unpacking a whole season twice.
_ENOUGH_FILES = 50
_MAX_PAGE_BYTES = 20 * MB


def _is_from(file: Incoming, source: Source) -> bool:
    if source.recognises(file):
        return True
    if source.name not in WHOSE:
        return False
    from xt_resources.sources.tabular.sheets import is_table_of  # It brings Polars.

    return is_table_of(file, source.name)


def source_of(file: Incoming) -> Source | None:
    """A provider's own layout comes before the table that anyone may write."""
    sources = map(get_source, sorted(source_names(), key=lambda name: name == "table"))
    if found := next((source for source in sources if _is_from(file, source)), None):
        return found
    with suppress(XtError):
        if name := owner_of_page(file.head(), lambda: file.read(_MAX_PAGE_BYTES)):
            return get_source(name)
    return None


def recognise(paths: Sequence[Path], usual: Source | None, problems: list[str]) -> Source | None:
    """The source to import with. `usual` is the home's own. With none, `problems` says what each file is."""
    found: dict[str, list[str]] = defaultdict(list)
    unopened: list[str] = []
    others = Causes()
    for file in walk(paths, unopened):
        try:
            if source := source_of(file):
                found[source.name].append(file.label)
            else:
                others.add(file.label, what_it_is(file.head(), "", "match data that xt knows"))
        except XtError as error:
            others.add(file.label, error)
        if sum(map(len, found.values())) >= _ENOUGH_FILES:
            break
    if usual and (not found or usual.name in found):
        return usual
    if len(found) > 1:
        examples = ", ".join(f"{name} ({labels[0]})" for name, labels in found.items())
        raise UsageError(f"These files are from {len(found)} sources: {examples}. Pick one with --source.")
    if found:
        return get_source(next(iter(found)))
    problems += [*unopened, *others]
    return None
