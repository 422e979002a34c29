"""Keeping one copy of each match in `raw/`: the best."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from itertools import count, pairwise

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.whoscored.pages import NO_DATA, Match, stored_match
from xt_resources.sources.whoscored.register import OWN_IDS, Entry, Register, file_name, id_of
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

__all__ = ["Store", "file_name", "held_ids", "is_better", "whole_ids"]

# A match that is abandoned or put off keeps its id, and is played within this time.
_REPLAYED_WITHIN = timedelta(days=180)


def held_ids(raw: Raw, partition: Partition) -> set[int]:
    return {match_id for match_id in map(id_of, raw.names(partition)) if match_id is not None}


def whole_ids(copies: Iterable[tuple[int, bytes]]) -> set[int]:
    """The build's own reader is the judge, so that there is one rule for what is whole."""
    from xt_resources.sources.whoscored.read import read_matches

    reading = read_matches(copies)
    return set(reading.results["match_id"]) - set(reading.rejected_matches["match_id"])


def is_better(new: Match, old: Match, *, on_a_tie: bool = False) -> bool:
    """Whole beats broken, then longer beats shorter, then later beats earlier.

    The site's own data beats a table's, and of two tables the one with less inferred is better.
    """
    with suppress(ValueError, msgspec.DecodeError):
        if new.data == old.data or msgspec.json.decode(new.data) == msgspec.json.decode(old.data):
            return False
    whole = whole_ids([(0, old.data), (1, new.data)])

    def rank(at: int, copy: Match) -> tuple[object, ...]:
        if old.is_table or new.is_table:
            return (
                at in whole,
                bool(copy.events),
                not copy.is_table,
                copy.facts.is_known,
                -(copy.table_gaps or 0),
            )
        return copy.facts.is_known, at in whole, copy.events, copy.data != NO_DATA, copy.saved

    old_rank, new_rank = rank(0, old), rank(1, new)
    return on_a_tie if new_rank == old_rank else new_rank > old_rank


class _Event(msgspec.Struct, frozen=True):
    playerId: float | None = None
    second: float | None = None


class _Events(msgspec.Struct):
    events: list[_Event] = []


def _is_same_play(one: Match, other: Match | None) -> bool:
    """Whether the same players act at the same seconds, in the same order."""
    with suppress(ValueError, msgspec.DecodeError):
        plays = [
            set(pairwise(event for event in msgspec.json.decode(data, type=_Events).events if event.playerId))
            for data in (one.data, (other or Match()).data)
        ]
        return 2 * len(plays[0] & plays[1]) > min(map(len, plays))
    return False


class Store:
    """A match is known by its teams and kick-off. Its id is only the name that it is stored under.

    Hold the import lock for as long as one is in use.
    """

    def __init__(self, home: Home) -> None:
        self.register = Register(home)
        self.raw = self.register.raw
        self.partitions = set(self.raw.folders())
        self.places = {
            match_id: partition
            for partition in sorted(self.partitions)
            for match_id in held_ids(self.raw, partition)
        }

    def entry(self, match_id: int) -> Entry:
        return self.register.entries(self.places[match_id])[match_id]

    def copy(self, match_id: int | None) -> Match | None:
        """What is held, unless it is damaged."""
        if match_id in self.places:
            with suppress(XtError, FileNotFoundError):
                return stored_match(self.raw.read(self.places[match_id], file_name(match_id)))
        return None

    def _same(self, facts: HeldMatch) -> list[int]:
        """The ids that a match is held under, in any league. The one that counts comes first."""
        if not (facts.is_known and facts.kickoff):
            return []
        found = [
            entry
            for partition in self.partitions
            if -1 <= facts.kickoff.year - int(partition.season[:4]) <= 1
            for entry in self.register.entries(partition).values()
            if entry.match.home_team_id == facts.home_team_id and entry.match.is_same(facts)
        ]
        return [entry.match.match_id for entry in sorted(found, key=lambda entry: entry.rank)]

    def _may_be(self, match_id: int, match: Match) -> bool:
        """Whether an id is enough to make them one match, because one of the two copies says too little."""
        held = self.entry(match_id).match
        # A table may have had to guess which team was at home.
        sides = set if match.is_table or self.entry(match_id).is_table else tuple
        if held.teams and match.facts.teams and sides(held.teams) != sides(match.facts.teams):
            return False
        if not (held.is_known and match.facts.is_known):
            return True
        if not held.is_same(match.facts, _REPLAYED_WITHIN):
            return False
        return len(whole_ids([(0, (self.copy(match_id) or Match()).data), (1, match.data)])) < 2

    def find(self, match: Match, claimed: int | None) -> int | None:
        """The id that this match is held under, if it is. `claimed` is the id that it came with."""
        if same := self._same(match.facts):
            return claimed if claimed in same else same[0]
        if claimed in self.places and self._may_be(claimed, match):
            return claimed
        return self._same_play(match)

    def _same_play(self, match: Match) -> int | None:
        """A table may lack the date and the home side, and a file the id, so that only the events can tell."""
        teams = set(match.facts.teams or ())
        meetings = (
            entry
            for partition in (sorted(self.partitions) if teams else ())
            for entry in self.register.entries(partition).values()
            if (match.is_table or entry.is_table) and teams == set(entry.match.teams or ())
        )
        ids = (entry.match.match_id for entry in meetings)
        return next((match_id for match_id in ids if _is_same_play(match, self.copy(match_id))), None)

    def own_id(self, facts: HeldMatch) -> int | None:
        """The date, then the home team's id in six digits: a team plays once a day.

        That is above any id of the site's, and below the 2^53 that JavaScript can count to.
        """
        if not (facts.teams and facts.kickoff):
            return None
        day = facts.kickoff.year * 10_000 + facts.kickoff.month * 100 + facts.kickoff.day
        first = max(day * 10**6, OWN_IDS) + facts.teams[0] % 10**6
        return next(each for each in count(first) if self.is_free(each))

    def is_free(self, match_id: int) -> bool:
        """An empty or damaged file holds no match to lose."""
        return match_id not in self.places or not self.entry(match_id).match.teams

    def vacate(self, match_id: int) -> int | None:
        """The site says that the id is another match's, so what holds it gets one of ours, which is returned."""
        if new_id := self.own_id(self.entry(match_id).match):
            self.move(match_id, self.places[match_id], new_id)
        return new_id

    def move(self, match_id: int, partition: Partition, new_id: int | None = None) -> bool:
        """File a held match under this league and season, and under a free id. False if it is there already."""
        new_id, before = new_id or match_id, self.places[match_id]
        if (before, match_id) == (partition, new_id):
            return False
        entry = self.entry(match_id)
        if new_id != match_id and new_id in self.places:
            self.register.entries(self.places[new_id]).pop(new_id)
            self.raw.delete(self.places[new_id], file_name(new_id))
        self.register.entries(partition)
        self.raw.move(file_name(match_id), before, partition, new_name=file_name(new_id))
        del self.places[match_id], self.register.entries(before)[match_id]
        self._note(new_id, partition, entry.match, entry.events, entry.is_table)
        return True

    def _note(
        self, match_id: int, partition: Partition, facts: HeldMatch, events: int, is_table: bool
    ) -> None:
        self.places[match_id] = partition
        self.partitions.add(partition)
        self.register.note(partition, match_id, facts, events, is_table)

    def write(self, match_id: int, partition: Partition, match: Match) -> None:
        if match_id in self.places:
            self.move(match_id, partition)
        self.register.entries(partition)
        self.raw.write(partition, file_name(match_id), match.data)
        self._note(match_id, partition, match.facts, match.events, match.is_table)

    def claim(self, listed: HeldMatch, partition: Partition) -> bool:
        """If a match that the site lists is held, under whatever id or league, file it as the site does."""
        if same := self._same(listed):
            return self._give_id(
                listed.match_id if listed.match_id in same else same[0], listed.match_id, partition
            )
        if listed.match_id in self.places and not (
            listed.is_known and self.entry(listed.match_id).match.is_known
        ):
            return self._give_id(listed.match_id, listed.match_id, partition)
        return False

    def _give_id(self, held: int | None, match_id: int, partition: Partition) -> bool:
        if held != match_id and not self.is_free(match_id) and not self.vacate(match_id):
            return False
        if held is not None:
            self.move(held, partition, match_id)
        return True

    def keep_fetched(self, match_id: int, partition: Partition, match: Match) -> None:
        """The site's id, league and season stand."""
        if not self._give_id(self.find(match, match_id), match_id, partition):
            raise XtError(
                "another match, which has no date, is held under its id; take that out with xt remove"
            )
        held = self.copy(match_id)
        if held is None or is_better(match, held):
            self.write(match_id, partition, match)

    def put_back(self, partition: Partition, removed: Raw) -> None:
        """Settle the removed files whose match or id is held again. The rest can go back as they are."""
        for match_id in sorted(held_ids(removed, partition)):
            match = Match()
            with suppress(XtError):
                match = stored_match(removed.read(partition, file_name(match_id)))
            if (found := self.find(match, match_id)) is not None:
                held = self.copy(found)
                if held is None or is_better(match, held):
                    self.write(found, self.places[found], match)
            elif match_id not in self.places:
                continue
            elif new_id := self.own_id(match.facts):
                self.write(new_id, partition, match)
            removed.delete(partition, file_name(match_id))
