"""Putting 360 frames with their events, whichever came first.

Frames name only their events' ids. So each file waits beside the lists of matches until events with those ids are
offered or found held, and then goes to the importer as one more file of that match.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import xxhash

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.importer.copies import Copy, Offer
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.statsbomb.identity import played
from xt_resources.sources.statsbomb.listings import Listings
from xt_resources.sources.statsbomb.shelf import PROVIDER_IDS, unlisted_facts
from xt_resources.sources.statsbomb.store import EVENTS, FRAMES, SHARED, framed_events

_NAME = re.compile(r"waiting-frames-(\d+)-\w+\.json")
_SAMPLE = 40


@dataclass
class _Waiting:
    name: str
    match_id: int  # What its file or table called the match, or 0.
    count: int
    some_ids: frozenset[str | int]
    label: str = ""  # Empty if an earlier import brought it.
    is_offered: bool = False
    is_held: bool = False


class WaitingFrames:
    def __init__(self, listings: Listings, intake: Intake) -> None:
        self.listings, self.intake, self.raw = listings, intake, listings.store.raw
        self._waiting: dict[str, _Waiting] = {}
        for name in filter(None, map(_NAME.fullmatch, self.raw.names(SHARED))):
            with suppress(XtError):
                self._note(name[0], int(name[1]), framed_events(self.raw.read(SHARED, name[0])))
        intake.at_end.callback(self._tidy)

    def _note(self, name: str, match_id: int, ids: list[str], label: str = "") -> None:
        some = frozenset[str | int](ids[:: 1 + len(ids) // _SAMPLE])
        self._waiting[name] = _Waiting(name, match_id, len(ids), some, label)

    def add(self, label: str, match_id: int, content: bytes) -> None:
        ids, name = (
            framed_events(content),
            f"waiting-frames-{match_id}-{xxhash.xxh3_64_hexdigest(content)}.json",
        )
        self.raw.write(SHARED, name, content)
        self._note(name, match_id, ids, label)

    def _fitting(self, events: bytes) -> list[_Waiting]:
        """List the frames of these events that are yet to be offered, the fullest first."""
        left = [each for each in self._waiting.values() if not each.is_offered]
        ids = played(events).event_ids if left else frozenset()
        return sorted((each for each in left if each.some_ids & ids), key=lambda each: -each.count)

    def _carrying(self, offer: Offer, only: _Waiting | None = None) -> Offer:
        carried: list[_Waiting] = []

        def read() -> Copy:
            facts, files = offer.read()
            carried[:] = [only] if only else self._fitting(files[EVENTS])[:1]
            for each in carried:
                each.is_offered, files = True, {**files, FRAMES: self.raw.read(SHARED, each.name)}
            return Copy(facts, files)

        def when_held() -> None:
            for each in carried:
                each.is_held = True

        return replace(offer, read=read, when_held=when_held)

    def with_frames(self, offer: Offer) -> Offer:
        """Give an offer of events the frames that wait for them, once it is read."""
        return self._carrying(offer)

    def _held_copy(self, partition: Partition, match_id: int) -> Copy:
        files = self.listings.shelf.files(partition, match_id)
        shown = played(files[EVENTS])
        if self.listings.places.get(match_id) == partition:
            return Copy(self.listings.facts(match_id, shown), files)
        return Copy(unlisted_facts(shown, files[EVENTS], match_id), files)

    def for_held_matches(self) -> Iterator[Offer]:
        """Offer each held match again with the frames that wait for it."""
        for each in self._waiting.values():  # Their own events may have been turned down.
            each.is_offered = each.is_held
        if not (left := [each for each in self._waiting.values() if not each.is_held]):
            return
        named = {each.match_id for each in left}
        held = [(each, id_) for each in self.raw.partitions() for id_ in self.listings.shelf.ids(each)]
        for key in sorted(held, key=lambda key: key[1] not in named):
            # Frames of another version wait for good, and must not make every later import read every match.
            may_be_anywhere = (each for each in left if each.label or each.match_id not in PROVIDER_IDS)
            if key[1] not in named and all(each.is_offered for each in may_be_anywhere):
                return
            for each in self._fitting(self.listings.store.copy(key[0], EVENTS, key[1]) or b"[]"):
                each.is_offered, label = True, each.label or f"The frames of match {key[1]}"
                competition = self._held_copy(*key).facts.competition
                yield self._carrying(Offer(label, competition, partial(self._held_copy, *key)), each)

    def _tidy(self) -> None:
        for each in self._waiting.values():
            if each.is_held or (each.is_offered and each.label):
                self.raw.delete(SHARED, each.name)
            elif each.label:
                is_held = any(self.listings.holds(place, each.match_id) for place in self.raw.partitions())
                cause = (
                    f"of match {each.match_id}, so they are of another version of it. Get both files anew"
                    if is_held
                    else "that is held, and are kept until you import their match's events"
                )
                self.intake.notices.add(each.label, f"its 360 frames match no event {cause}")
