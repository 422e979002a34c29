"""Taking StatsBomb's files into `raw/`: a copy of the open data, or loose files under any name."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport
from xt_resources.sources.incoming import Incoming, json_bytes, walk
from xt_resources.sources.kinds import Causes, plain_head, what_it_is
from xt_resources.sources.placing import Placer, Said
from xt_resources.sources.statsbomb import tables
from xt_resources.sources.statsbomb.holdings import Holdings, can_be_id, own_id
from xt_resources.sources.statsbomb.identity import Played, played
from xt_resources.sources.statsbomb.store import (
    COMPETITIONS,
    EVENTS,
    LINEUPS,
    MATCHES,
    MAX_FILE_BYTES,
    SHARED,
    Store,
)
from xt_resources.sources.tabular.matches import Matches, own_sheets
from xt_resources.sources.tabular.sheets import sheets

# For a file that has left its folder: a key that tells its kind, tried in this order.
_TELLING_KEYS = {
    b'"play_pattern"': EVENTS,
    b'"home_team"': MATCHES,
    b'"lineup"': LINEUPS,
    b'"season_name"': COMPETITIONS,
}
_TABLE = "table"
_OUTCOMES = ("unchanged", "updated", "added")
_LEFT_OUT = "left out, as --league or --season names another"
_UNLISTED = (
    "on no list of matches, so it has no date and its score is counted from its events. "
    "Import its file from matches/ to complete it"
)


def _kind(file: Incoming) -> str | None:
    folders = [folder.lower() for folder in file.folders[:2]]
    if file.name.lower() == COMPETITIONS:
        return COMPETITIONS
    if re.fullmatch(r"\d{1,15}(\D.*)?\.json", file.name.lower()):
        if folders[:1] in ([EVENTS], [LINEUPS]):
            return folders[0]
        if folders[1:] == ["matches"] and folders[0].isdecimal():
            return MATCHES
    if sheets(file):
        return _TABLE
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
    """Files each match's events and line-ups under the competition that lists it, or else where the options say."""

    def __init__(self, store: Store, placer: Placer, notices: Causes) -> None:
        self.store, self.placer, self.named, self.notices = store, placer, placer.named, notices
        self.holdings = Holdings(store)
        self.listed, self.places = self.holdings.listed, self.holdings.places
        self.outcomes: dict[int, str] = {}
        self.waiting: dict[
            str, str
        ] = {}  # The labels of line-ups that name no match, by their names in `raw/`.
        self.moves: list[str] = []

    def _note(self, match_id: int, outcome: str) -> None:
        self.outcomes[match_id] = max(outcome, self.outcomes.get(match_id, outcome), key=_OUTCOMES.index)

    def complete(self) -> None:
        before = set(self.holdings.unlisted)
        for match_id, move in self.holdings.complete().items():
            self.moves += [move] * bool(move)
            if move:  # Its events were held before, whatever this import did with another copy.
                self.outcomes.pop(match_id, None)
            self._note(match_id, "updated")
        for match_id in before - {*self.holdings.unlisted, *self.places}:
            self.outcomes.pop(match_id, None)

    def _by_content(self, label: str, shown: Played, numbers: list[int]) -> int | None:
        """The listed match of events whose file is not named after one."""
        copies = self.holdings.copies(shown)
        if copies or any(map(can_be_id, numbers)):
            return next((match_id for place, match_id in copies if self.places.get(match_id) == place), None)
        found = [each for each in self.holdings.unheld_fits(shown) if self.places[each] in self.named]
        if found[1:]:
            raise XtError(
                f"its name has no match id, and its teams and score fit {len(found)} of the listed matches. "
                "Name it <id>.json, or pass --league and --season"
            )
        if found:
            self.notices.add(label, f"by its teams and score, it is match {self.listed[found[0]].match}")
        return next(iter(found), None)

    def _take_unlisted(self, label: str, content: bytes, shown: Played, numbers: list[int]) -> None:
        self.store.check(EVENTS, content)
        if len(shown.teams) != 2:
            raise XtError(
                "it is on no list of matches, and lacks the two Starting XI events that would name its teams"
            )
        unlisted = self.holdings.unlisted
        before, old_id = next(iter(self.holdings.copies(shown)), (None, None))
        if old_id is None and not shown.event_ids:  # Nothing else tells one copy from another match.
            old_id = next((each for each in (*numbers, own_id(shown, content)) if each in unlisted), None)
            is_same = (
                old_id is not None and self.holdings.shown(unlisted[old_id], old_id).teams == shown.teams
            )
            before, old_id = (unlisted[old_id], old_id) if is_same and old_id is not None else (None, None)
        free = [number for number in numbers if number not in unlisted] if len(numbers) == 1 else []
        if old_id is None:
            match_id = next(iter(free), own_id(shown, content))
        else:
            match_id = old_id if can_be_id(old_id) else next(filter(can_be_id, free), old_id)
        partition, notices = self.placer.place(Said(), before)
        if old_id is not None and (before, old_id) != (partition, match_id):
            self.holdings.move(old_id, partition, match_id)
            self._note(match_id, self.outcomes.pop(old_id, "updated"))
        self._note(match_id, self.store.add(partition, EVENTS, match_id, content))
        unlisted[match_id] = partition
        for notice in (_UNLISTED, *notices):
            self.notices.add(label, notice)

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

    def take(self, label: str, kind: str, content: bytes, numbers: list[int]) -> None:
        """`numbers` may be the match's id."""
        match_id = next((number for number in numbers if number in self.places), None)
        if match_id is None and kind == LINEUPS:
            self.waiting[self.holdings.add_waiting(content)] = label
            return
        shown = played(content) if kind == EVENTS else Played()
        match_id = self._by_content(label, shown, numbers) if match_id is None else match_id
        if match_id is None:
            self._take_unlisted(label, content, shown, numbers)
        elif (partition := self.places[match_id]) not in self.named:
            self.notices.add(label, _LEFT_OUT)
        else:
            is_correction = kind == EVENTS and self._check(match_id, shown)
            outcome = self.store.add(partition, kind, match_id, content, is_correction=is_correction)
            if kind == EVENTS:
                self._note(match_id, outcome)
            elif outcome != "unchanged" and self.holdings.holds(partition, match_id):
                self._note(match_id, "updated")

    def take_tables(self, file: Incoming, problems: Causes) -> None:
        for sheet in own_sheets(sheets(file), "statsbomb", self.notices, problems):
            matches = Matches(sheet.batches, tables.match_of)
            for rows in matches:
                label = (
                    sheet.label if len(matches) == 1 else f"{sheet.label} ({tables.match_of(rows)[0][:40]})"
                )
                try:
                    content, numbers = tables.from_rows(rows)
                    self.take(
                        label, EVENTS, content, numbers or (_numbers(file) if len(matches) == 1 else [])
                    )
                except XtError as error:
                    problems.add(label, error)

    def take_file(self, file: Incoming, kind: str) -> None:
        numbers = _numbers(file)
        places = [self.places[number] for number in numbers if number in self.places]
        if places and places[0] not in self.named:  # It need not be read.
            self.notices.add(file.label, _LEFT_OUT)
        else:
            self.take(file.label, kind, _content(file), numbers)


def import_copy(store: Store, paths: Sequence[Path], placer: Placer, progress: Progress) -> ImportReport:
    """Lists come first, since only a list says which competition a match's files belong to."""
    report, lists = ImportReport(), 0
    notices, problems, others = Causes(is_brief=True), Causes(), Causes()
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

    matches, named = _Matches(store, placer, notices), placer.named
    matches.complete()
    for done, file in enumerate((file for file in walk(paths, []) if file.label in kinds), 1):
        progress(done, max(done, len(kinds)))
        try:
            if kinds[file.label] == _TABLE:
                matches.take_tables(file, problems)
            else:
                matches.take_file(file, kinds[file.label])
        except XtError as error:
            problems.add(file.label, error)
    matches.complete()
    for name, label in matches.waiting.items():
        if store.raw.holds(SHARED, name):
            notices.add(
                label, "these line-ups lack their match's events, and are kept until you import those"
            )
    report.notices += (
        matches.moves if len(matches.moves) <= 10 else [f"{len(matches.moves)} matches are now listed."]
    )

    counts = Counter(matches.outcomes.values())
    report.added, report.updated, report.unchanged = counts["added"], counts["updated"], counts["unchanged"]
    if lists and not kinds and not counts:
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
