"""Finding StatsBomb's matches in a copy of the open data, or in loose files under any name."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from xt_resources.errors import XtError
from xt_resources.sources.importer.copies import Copy, Offer, StatedCompetition
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.kinds import plain_head, what_it_is
from xt_resources.sources.statsbomb import tables
from xt_resources.sources.statsbomb.frame_offers import WaitingFrames
from xt_resources.sources.statsbomb.frame_tables import frames_in_table
from xt_resources.sources.statsbomb.identity import Played, played
from xt_resources.sources.statsbomb.listings import Listings
from xt_resources.sources.statsbomb.shelf import PROVIDER_IDS, unlisted_facts
from xt_resources.sources.statsbomb.store import (
    COMPETITIONS,
    EVENTS,
    FRAMES,
    LINEUPS,
    MATCHES,
    MAX_FILE_BYTES,
    SHARED,
    StatsBombStore,
)
from xt_resources.sources.tabular.layouts import is_of_frames
from xt_resources.sources.tabular.matches import PackedMatches, own_sheets, tried_first
from xt_resources.sources.tabular.sheets import sheets

# For a file that has left its folder: a key that tells its kind, tried in this order.
_TELLING_KEYS = {
    b'"play_pattern"': EVENTS,
    b'"event_uuid"': FRAMES,
    b'"home_team"': MATCHES,
    b'"lineup"': LINEUPS,
    b'"season_name"': COMPETITIONS,
}
_TABLE = "table"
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
    if found := sheets(file):
        return FRAMES if all(is_of_frames(sheet.header) for sheet in found if sheet.source) else _TABLE
    head = plain_head(file.head())
    return next((kind for key, kind in _TELLING_KEYS.items() if head.startswith(b"[") and key in head), None)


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


class StatsBombOffers:
    """Lists are taken first, since only a list says which competition a match's files belong to."""

    def __init__(self, store: StatsBombStore, intake: Intake) -> None:
        self.store, self.intake = store, intake
        self.kinds: dict[str, str] = {}  # Of the files of matches, by their labels.
        self._done = 0
        self.lineups: list[tuple[str, list[int], bytes]] = []  # Each has a label, and what may be its id.
        for file in walk(intake.paths, intake.unopened):
            with intake.reading(file.label):
                self._sort(file)
        self.listings = Listings(store)
        self.frames = WaitingFrames(self.listings, intake)
        self.lineups_by_id = {self._listed_id(numbers): each for _, numbers, each in self.lineups}

    def _sort(self, file: Incoming) -> None:
        kind = _kind(file)
        if kind == COMPETITIONS:
            self.store.add_offers(_content(file))
        elif kind == MATCHES:
            self.store.add_list(_content(file))
        elif kind == LINEUPS:
            self.store.check(LINEUPS, content := _content(file))
            self.lineups.append((file.label, _numbers(file), content))
        elif kind:
            self.kinds[file.label] = kind
        else:
            self.intake.pass_over(
                file.label, what_it_is(file.head(), "statsbomb", "one of StatsBomb's files as published")
            )
        self.intake.has_lists |= kind in (MATCHES, LINEUPS, FRAMES)

    def _listed_id(self, numbers: list[int]) -> int | None:
        return next((number for number in numbers if number in self.listings.places), None)

    def _by_content(self, label: str, shown: Played, numbers: list[int]) -> int | None:
        """Find the listed match of events whose file is not named after one."""
        listings, held = self.listings, self.listings.held_with_events(shown)
        if held is not None or any(number in PROVIDER_IDS for number in numbers):
            return held
        found = [each for each in listings.unheld_fits(shown) if listings.places[each] in self.intake.named]
        if found[1:]:
            raise XtError(
                f"its name has no match id, and its teams and score fit {len(found)} of the listed matches. "
                "Name it <id>.json, or pass --league and --season"
            )
        if found:
            self.intake.notices.add(
                label, f"by its teams and score, it is match {listings.listed[found[0]].match}"
            )
        return next(iter(found), None)

    def _listed(self, match_id: int, content: bytes, shown: Played | None = None) -> Copy:
        shown = shown or played(content)
        if not shown.teams:
            self.store.check(EVENTS, content)
        self.listings.check_name(match_id, shown)
        lineups = {LINEUPS: self.lineups_by_id.pop(match_id)} if match_id in self.lineups_by_id else {}
        # What the copy lacks stays held, so the copy is no less whole for lacking it.
        held = self.listings.shelf.files(self.listings.places[match_id], match_id)
        return Copy(self.listings.facts(match_id, shown), {**held, EVENTS: content, **lineups})

    def _offer(self, label: str, content: bytes, numbers: list[int]) -> Offer:
        shown, match_id = played(content), self._listed_id(numbers)
        match_id = self._by_content(label, shown, numbers) if match_id is None else match_id
        if match_id is not None:
            return Offer.of(label, self._listed(match_id, content, shown))
        self.store.check(EVENTS, content)
        if len(shown.teams) != 2:
            raise XtError(
                "it is on no list of matches, and lacks the two Starting XI events that would name its teams"
            )
        if self.intake.is_kept:
            self.intake.notices.add(label, _UNLISTED)
        facts = unlisted_facts(shown, content, numbers[0] if len(numbers) == 1 else 0)
        return Offer.of(label, Copy(facts, {EVENTS: content}))

    def _in_tables(self, file: Incoming) -> Iterator[Offer]:
        for sheet in own_sheets(sheets(file), "statsbomb", self.intake.notices, self.intake.problems):
            matches = PackedMatches(tried_first(sheet.batches, tables.read_events), tables.match_of)
            for rows in matches:
                label = (
                    sheet.label if len(matches) == 1 else f"{sheet.label} ({tables.match_of(rows)[0][:40]})"
                )
                with self.intake.reading(label):
                    content, numbers = tables.from_rows(rows)
                    yield self._offer(
                        label, content, numbers or (_numbers(file) if len(matches) == 1 else [])
                    )

    def _in_file(self, file: Incoming) -> Offer:
        if (match_id := self._listed_id(_numbers(file))) is None:
            return self._offer(file.label, _content(file), _numbers(file))
        # It need not be read if an option leaves its league-season out.
        competition = StatedCompetition.listed_in(self.listings.places[match_id])
        return Offer(file.label, competition, lambda: self._listed(match_id, _content(file)))

    def _add_frames(self, file: Incoming) -> None:
        def add(label: str, numbers: list[int], read: Callable[[], bytes]) -> None:
            listed = self._listed_id(numbers)
            if listed is None or self.listings.places[listed] in self.intake.named:
                self.frames.add(label, listed or next(iter(numbers), 0), read())

        found = sheets(file)
        if not found:
            add(file.label, _numbers(file), partial(_content, file))
        for sheet in own_sheets(found, "statsbomb", self.intake.notices, self.intake.problems):
            for said, content in frames_in_table(sheet):
                numbers = [int(said)] if re.fullmatch(r"[0-9]{1,15}", said) else _numbers(file)
                is_named = not said or said in sheet.label
                add(
                    sheet.label if is_named else f"{sheet.label} ({said[:40]})",
                    numbers,
                    partial(bytes, content),
                )

    def _files(self, *kinds: str) -> Iterator[Incoming]:
        labels = {label for label, kind in self.kinds.items() if kind in kinds}
        for file in walk(self.intake.paths if labels else (), []):
            if file.label in labels:
                self._done += 1
                self.intake.progress(self._done, max(self._done, len(self.kinds)))
                yield file

    def _lone_lineups(self) -> Iterator[Offer]:
        """Offer line-ups with the events that are held, or keep them until there are some."""
        for label, numbers, content in self.lineups:
            if (match_id := self._listed_id(numbers)) is None:
                self.intake.at_end.callback(self._say_if_waiting, label, self.listings.add_waiting(content))
            elif (
                match_id in self.lineups_by_id
                and (place := self.listings.places[match_id]) in self.intake.named
            ):
                if EVENTS in (held := self.listings.shelf.files(place, match_id)):
                    facts = self.listings.facts(match_id, Played())
                    yield Offer.of(label, Copy(facts, {**held, LINEUPS: content}))
                elif not self.listings.holds(place, match_id, LINEUPS):
                    self.store.add(place, LINEUPS, match_id, content)

    def _say_if_waiting(self, label: str, name: str) -> None:
        if self.store.raw.holds(SHARED, name):
            self.intake.notices.add(
                label, "these line-ups lack their match's events, and are kept until you import those"
            )

    def _say_what_is_missing(self) -> None:
        intake = self.intake
        if intake.has_lists and not (self.kinds or self.lineups or intake.outcomes):
            intake.remarks.append("Lists of matches were taken, but no events.")
        for partition in self.store.raw.partitions() if intake.outcomes and intake.paths else ():
            listed, held = self.store.listed(partition), self.store.held(partition, EVENTS)
            if partition in intake.named and len(held) < len(listed):
                intake.remarks.append(
                    f"{partition}: events are held for {len(held)} of {len(listed)} listed matches."
                )

    def __iter__(self) -> Iterator[Offer]:
        yield from self.listings.newly_listed()
        for file in self._files(FRAMES):
            with self.intake.reading(file.label):
                self._add_frames(file)
        for file in self._files(EVENTS, _TABLE):
            with self.intake.reading(file.label):
                offers = self._in_tables(file) if self.kinds[file.label] == _TABLE else [self._in_file(file)]
                yield from map(self.frames.with_frames, offers)
        if self.kinds:
            yield from self.listings.newly_listed()
        yield from self._lone_lineups()
        yield from self.frames.for_held_matches()
        for match_id in self.listings.attach_waiting():
            self.intake.count(match_id, "updated")
        self._say_what_is_missing()
