"""Taking a local copy of the open data into `raw/`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection
from xt_resources.sources.incoming import Incoming, json_bytes, walk
from xt_resources.sources.kinds import Causes, plain_head, what_it_is
from xt_resources.sources.statsbomb.identity import Listed, Played, played
from xt_resources.sources.statsbomb.store import COMPETITIONS, EVENTS, LINEUPS, MATCHES, MAX_FILE_BYTES, Store

# For a file that has left its folder: a key that tells its kind, tried in this order.
_TELLING_KEYS = {
    b'"play_pattern"': EVENTS,
    b'"home_team"': MATCHES,
    b'"lineup"': LINEUPS,
    b'"season_name"': COMPETITIONS,
}
_OUTCOMES = ("unchanged", "updated", "added")


def _kind(file: Incoming) -> str | None:
    folders = [folder.lower() for folder in file.folders[:2]]
    if file.name.lower() == COMPETITIONS:
        return COMPETITIONS
    if re.fullmatch(r"\d{1,15}(\D.*)?\.json", file.name.lower()):
        if folders[:1] in ([EVENTS], [LINEUPS]):
            return folders[0]
        if folders[1:] == ["matches"] and folders[0].isdecimal():
            return MATCHES
    head = plain_head(file.head())
    return next((kind for key, kind in _TELLING_KEYS.items() if head.startswith(b"[") and key in head), None)


def _why_not(file: Incoming) -> str:
    head = file.head()
    if b'"visible_area"' in head or "three-sixty" in file.folders[:1]:
        return "it is 360 data, which xt does not use"
    return what_it_is(head, "statsbomb", "one of StatsBomb's files as published")


def _numbers(file: Incoming) -> list[int]:
    """What may be the match's id, as in `7581 (1).json` or `statsbomb_7581_events.json`. A year is not."""
    if alone := re.fullmatch(r"([0-9]{1,15})(\s?\(\d+\)|\D*)?\.\w+", file.name):
        return [int(alone[1])]
    return [
        int(each)
        for each in re.findall(r"(?<![0-9])(?!(?:19|20)\d\d(?![0-9]))[0-9]{4,7}(?![0-9])", file.name)
    ]


def _content(file: Incoming) -> bytes:
    return json_bytes(file.read(MAX_FILE_BYTES))


class _Matches:
    """Files each match's events and line-ups under the competition that lists it."""

    def __init__(self, store: Store, named: Selection, notices: Causes) -> None:
        self.store, self.named, self.notices = store, named, notices
        self.listed: dict[int, Listed] = {}
        self.places: dict[int, Partition] = {}
        for partition in store.lists():
            held = store.held(partition, EVENTS)
            for match_id, listed in store.listing(partition).items():
                # A competition that has been renamed lists its matches twice.
                if match_id not in self.places or match_id in held:
                    self.listed[match_id], self.places[match_id] = listed, partition
        self.outcomes: dict[int, str] = {}

    def _without_id(self, file: Incoming, shown: Played) -> int:
        found = shown.surely([*self.listed.values()])
        if len(found) != 1:
            raise XtError(
                f"its name has no match id, and its teams and score fit {len(found) or 'none'} of the listed "
                "matches. Name it <id>.json, and import matches/ too"
            )
        self.notices.add(file.label, f"by its teams and score, it is match {found[0].match}")
        return found[0].match.match_id

    def _check(self, match_id: int, shown: Played) -> bool:
        """Refuses events that are named after another match. Returns whether the copy held is such a one."""
        listed = self.listed[match_id]
        fit = shown.fit(listed)
        others = shown.surely([*self.listed.values()]) if fit < 3 else []
        if others or not fit:
            hint = f"match {others[0].match}. Name it {others[0].match.match_id}.json" if others else ""
            raise XtError(
                f"its events are not those of match {listed.match}"
                + (f", but fit {hint}" if hint else ". Check the file's name")
            )
        held = played(self.store.copy(self.places[match_id], EVENTS, match_id) or b"[]")
        is_another = held.event_ids and shown.event_ids and held.event_ids.isdisjoint(shown.event_ids)
        if is_another and held.fit(listed) >= fit:
            raise XtError(
                f"it shares no event with the copy of match {match_id} that is held. "
                f"Check the file's name, or first run xt remove --match {match_id}"
            )
        return bool(is_another) or not held.fit(listed)

    def take(self, file: Incoming, kind: str) -> None:
        numbers = _numbers(file)
        match_id = next((number for number in numbers if number in self.places), None)
        if match_id is None and kind == LINEUPS:
            self.notices.add(file.label, "passed over, as its name has no listed match's id")
            return
        if match_id is None and numbers:
            raise XtError("on no list of matches, which would give its date and score. Import matches/ too")
        match_id = self._without_id(file, played(_content(file))) if match_id is None else match_id
        if (partition := self.places[match_id]) not in self.named:
            self.notices.add(file.label, "left out, as --league or --season names another")
            return
        content = _content(file)
        is_correction = kind == EVENTS and self._check(match_id, played(content))
        outcome = self.store.add(partition, kind, match_id, content, is_correction=is_correction)
        if kind == EVENTS:
            self.outcomes[match_id] = max(outcome, self.outcomes.get(match_id, outcome), key=_OUTCOMES.index)


def import_copy(store: Store, paths: Sequence[Path], named: Selection, progress: Progress) -> ImportReport:
    """Lists come first, since only a list says which competition a match's files belong to."""
    report, lists = ImportReport(), 0
    notices, problems, others = Causes(), Causes(), Causes()
    kinds: dict[str, str] = {}
    for file in walk(paths, report.problems):
        try:
            kind = _kind(file)
            if kind == COMPETITIONS:
                store.add_offers(_content(file))
            elif kind == MATCHES:
                store.add_list(_content(file))
                lists += 1
            elif kind:
                kinds[file.label] = kind
            else:
                others.add(file.label, f"passed over, as {_why_not(file)}")
        except XtError as error:
            problems.add(file.label, error)

    matches = _Matches(store, named, notices)
    for done, file in enumerate((file for file in walk(paths, []) if file.label in kinds), 1):
        progress(done, max(done, len(kinds)))
        try:
            matches.take(file, kinds[file.label])
        except XtError as error:
            problems.add(file.label, error)

    counts = Counter(matches.outcomes.values())
    report.added, report.updated, report.unchanged = counts["added"], counts["updated"], counts["unchanged"]
    if lists and not kinds:
        report.notices.append("Lists of matches were taken, but no events.")
    for partition in store.raw.partitions():
        listed, held = store.listed(partition), store.held(partition, EVENTS)
        if counts and partition in named and len(held) < len(listed):
            report.notices.append(
                f"{partition}: events are held for {len(held)} of {len(listed)} listed matches."
            )
    report.notices += notices
    report.problems += problems
    (report.notices if lists or kinds else report.problems).extend(others)
    return report
