"""Taking a local copy of the open data into `raw/`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from xt_resources.errors import XtError
from xt_resources.sources.contract import ImportReport, Progress, Selection
from xt_resources.sources.incoming import Incoming, json_bytes, walk
from xt_resources.sources.statsbomb.store import COMPETITIONS, EVENTS, LINEUPS, MATCHES, MAX_FILE_BYTES, Store

# For a file that has left its folder: a key that only its kind has.
_TELLING_KEYS = {b'"play_pattern"': EVENTS, b'"home_team"': MATCHES, b'"lineup"': LINEUPS}


def _number(file: Incoming) -> int | None:
    """Files are named by the id of their match or season. A browser may have added `(1)`."""
    name = re.fullmatch(r"(\d{1,15})(\D.*)?\.json", file.name.lower())
    return int(name[1]) if name else None


def _kind(file: Incoming) -> str | None:
    folders = [folder.lower() for folder in file.folders[:2]]
    if file.name.lower() == COMPETITIONS:
        return COMPETITIONS
    if _number(file) is None or folders[:1] == ["three-sixty"]:
        return None
    if folders[:1] in ([EVENTS], [LINEUPS]):
        return folders[0]
    if folders[1:] == ["matches"] and folders[0].isdecimal():
        return MATCHES
    content = _content(file)
    return next((kind for key, kind in _TELLING_KEYS.items() if key in content), None)


def _content(file: Incoming) -> bytes:
    return json_bytes(file.read(MAX_FILE_BYTES))


def import_copy(store: Store, paths: Sequence[Path], named: Selection, progress: Progress) -> ImportReport:
    """Walks twice, since only a list says which competition a match's files belong to."""
    report, files, lists = ImportReport(), 0, 0
    for file in walk(paths, report.problems):
        try:
            kind = _kind(file)
            files += kind in (EVENTS, LINEUPS)
            if kind == COMPETITIONS:
                store.add_offers(_content(file))
            elif kind == MATCHES:
                store.add_list(_content(file))
                lists += 1
        except XtError as error:
            report.problems.append(f"{file.label}: {error}.")

    places = {match_id: partition for partition in store.lists() for match_id in store.listed(partition)}
    counts: Counter[str] = Counter()
    unlisted, done = [], 0
    for file in walk(paths, []):
        try:
            kind, match_id = _kind(file), _number(file)
            if kind not in (EVENTS, LINEUPS) or match_id is None:
                continue
            progress(done := done + 1, files)
            if match_id not in places:
                unlisted += [file.label] * (kind == EVENTS)
            elif places[match_id] in named:
                counts[store.add(places[match_id], kind, match_id, _content(file))] += kind == EVENTS
        except XtError as error:
            if (problem := f"{file.label}: {error}.") not in report.problems:
                report.problems.append(problem)

    report.added, report.updated, report.unchanged = counts["added"], counts["updated"], counts["unchanged"]
    if unlisted:
        others = f" and {len(unlisted) - 1} more" if unlisted[1:] else ""
        report.problems.append(f"{unlisted[0]}{others}: on no list of matches. Import matches/ too.")
    if lists and not files:
        report.notices.append("Lists of matches were taken, but no events.")
    for partition in store.raw.partitions():
        listed, held = store.listed(partition), store.held(partition, EVENTS)
        if counts and partition in named and len(held) < len(listed):
            report.notices.append(
                f"{partition}: events are held for {len(held)} of {len(listed)} listed matches."
            )
    return report
