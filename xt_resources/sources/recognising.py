"""Telling which source a user's files are from."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from xt_resources.errors import UsageError, XtError
from xt_resources.sources.contract import Source, get_source
from xt_resources.sources.incoming import MB, Incoming, walk
from xt_resources.sources.kinds import Causes, owner, owner_of_page, what_it_is
from xt_resources.sources.tabular.layouts import lacking

# Enough to tell, without unpacking a whole season twice.
_ENOUGH_FILES = 50
_MAX_PAGE_BYTES = 20 * MB


def _owner_of_table(file: Incoming) -> str | None:
    """A provider's own layout comes before the table that anyone may write."""
    from xt_resources.sources.tabular.sheets import sheets  # It brings Polars.

    found = {sheet.source for sheet in sheets(file) if sheet.source != "table" or not lacking(sheet.header)}
    return min(filter(None, found), key=lambda name: (name == "table", name), default=None)


def source_of(file: Incoming) -> Source | None:
    if not (name := owner(head := file.head()) or _owner_of_table(file)):
        with suppress(XtError):
            name = owner_of_page(head, lambda: file.read(_MAX_PAGE_BYTES))
    return get_source(name) if name else None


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
