"""Taking a user's lists into a home, and choosing some to take out. It is the same for every kind of list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import ImportReport
from xt_resources.sources.incoming import MB, Incoming, walk
from xt_resources.sources.lists.kept import FLAT, KeptList, in_memory, kept_lists, safe_name
from xt_resources.sources.removed import removals
from xt_resources.sources.removing import Plan, changing_raw, set_aside
from xt_resources.storage.home import Home

MAX_LIST_BYTES = 30 * MB


@dataclass(frozen=True)
class ListKind:
    """A kind of list only says what a file holds. A step of the build reads the kept files again."""

    # Takes a file and the league and season that were typed. Returns those to keep it under, and what to tell the
    # user. It refuses a file with an `XtError` whose message is a cause, to put after the file's name.
    examine: Callable[[Home, Incoming, Partition], tuple[Partition, list[str]]]
    # What to tell the user once these lists are kept.
    report: Callable[[Home, Sequence[KeptList]], list[str]] = lambda home, taken: []


def _keep(home: Home, new: KeptList, content: bytes, report: ImportReport) -> KeptList:
    """Store a list as the latest. One that is held already is not stored twice, but it too becomes the latest."""
    raw, held = home.raw(new.source), kept_lists(home, new.source)
    aside = [each for removal in removals(home) for each in removal.lists if each.source == new.source]
    new = replace(new, number=max((each.number for each in (*held, *aside)), default=0) + 1)
    same = [
        each for each in held if each.partition == new.partition and raw.sound(FLAT, each.name) == content
    ]
    if not same:
        raw.write(FLAT, new.name, content)
        report.added += 1
    elif same[-1] != held[-1]:
        raw.move(same[-1].name, FLAT, FLAT, new_name=new.name)
        report.updated += 1
    else:
        report.unchanged += 1
        return held[-1]
    return new


def import_lists(
    home: Home, source: str, paths: Sequence[Path], typed: Partition, *, replacing: bool = False
) -> ImportReport:
    """Keep each file that can be read. With `replacing`, the earlier lists of its league and season are set aside."""
    kind: ListKind = import_module(f"xt_resources.sources.lists.{source}").KIND
    report, taken = ImportReport(unit=("list", "lists")), []
    with changing_raw(home):
        for file in walk(paths, report.problems):
            try:
                content = file.read(MAX_LIST_BYTES)
                partition, notices = kind.examine(home, in_memory(file.name, content), typed)
            except XtError as error:
                report.problems.append(f"{file.label}: {str(error).rstrip('.')}.")
                continue
            report.notices += notices
            taken.append(_keep(home, KeptList(source, 0, partition, safe_name(file.name)), content, report))
        partitions = {each.partition for each in taken}
        earlier = [
            each for each in kept_lists(home, source) if each.partition in partitions and each not in taken
        ]
        if replacing and earlier:
            removal = set_aside(home, Plan(lists=earlier), "replaced")
            named = "; ".join(map(str, earlier))
            report.notices.append(f"Set aside: {named}. To put that back: xt remove --undo {removal.number}")
    if taken:
        report.notices += kind.report(home, taken)
    elif not report.problems:
        report.problems.append("There are no files there.")
    return report
