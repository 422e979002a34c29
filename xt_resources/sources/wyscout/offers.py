"""Finding the matches in the published files, zipped or not, together or one at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

import msgspec

from xt_resources.errors import XtError
from xt_resources.sources.feeds.offers import is_conversion
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import Copy, Offer
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.incoming import MB, Incoming, walk
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.kinds import owner, plain_head, what_it_is
from xt_resources.sources.wyscout.files import COMPETITION_IDS, COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.sources.wyscout.shelf import EventsFile, MatchInFile, open_facts
from xt_resources.sources.wyscout.store import (
    WAITING,
    add_to_list,
    grouped,
    hand_out_lists,
    keys,
    list_name,
    records,
)
from xt_resources.storage.raw import Raw
from xt_resources.text import slug

# The largest published files are 191 MB of events and 2 MB of matches. Indenting them trebles that.
MAX_EVENTS_BYTES = 700 * MB
MAX_LIST_BYTES = 30 * MB
ALL_MATCHES = 1941

# For a file under another name: a key that only its kind has.
_TELLING_KEYS = {
    b'"matchPeriod"': EVENTS,
    b'"teamsData"': MATCHES,
    b'"shortName"': PLAYERS,
    b'"officialName"': TEAMS,
}
_UNKNOWN = f"its name does not say which it is of {', '.join(COMPETITIONS)}"
_NOTHING = msgspec.Raw(b"null")


class _OneMatch(msgspec.Struct):
    """A file for each match, as the API sends it. The open data is also passed around so, without its lists."""

    events: msgspec.Raw
    teams: msgspec.Raw = _NOTHING
    match: msgspec.Raw = _NOTHING

    @property
    def names_teams(self) -> bool:
        return any(b'"' in bytes(each) for each in (self.teams, self.match))


def _identify(file: Incoming) -> tuple[str | None, str | None]:
    """The kind of file, and the competition in its name. A browser may have added `(1)` to that."""
    head = plain_head(file.head())
    name = re.fullmatch(r"(events|matches|players|teams)-(?:(.*)-)?json", slug(file.name))
    if name and (name[1] == "events" or not head.startswith(b"{")):
        competition = next((each for each in COMPETITIONS if (name[2] or "").startswith(slug(each))), None)
        # As in a home's `raw/`.
        by_folders = (each for each, place in COMPETITIONS.items() if file.folders[:2] == place[::-1])
        return f"{name[1]}.json", competition or next(by_folders, None)
    if head.startswith(b"{"):
        is_one_match = b'"events"' in head and b'"matchPeriod"' in head
        begins_otherwise = re.search(rb'"(teams|players|match|formations|coaches)"\s*:\s*[{]', head)
        return EVENTS if is_one_match or (begins_otherwise and owner(head) == "wyscout") else None, None
    return next(
        (kind for key, kind in _TELLING_KEYS.items() if head.startswith(b"[") and key in head), None
    ), None


def _why_not(file: Incoming) -> str:
    if b'"wyId"' in (head := file.head()) or file.name.lower() == "competitions.json":
        return "xt needs only Wyscout's events, matches, players and teams"
    return what_it_is(head, "wyscout", "one of Wyscout's files as published")


class OpenDataOffers:
    """A match goes where its own record says, and its events follow it. A file's name is the last resort."""

    def __init__(self, raw: Raw, intake: Intake, take_from_api: Callable[[Incoming], None]) -> None:
        """`take_from_api` gets each match that is not of the open data."""
        self.raw, self.intake, self.take_from_api = raw, intake, take_from_api

    def _note_place(self, file: Incoming, named: str | None, competition: str) -> None:
        if named not in (None, competition):
            self.intake.notices.add(
                file.label, f"whatever its name, it has matches of {COMPETITIONS[competition]}"
            )

    def _take_list(self, file: Incoming, kind: str, named: str | None) -> None:
        content = json_bytes(file.read(MAX_LIST_BYTES))
        if not keys(kind, content):
            raise XtError("it is empty")
        self.intake.has_lists = True
        if kind != MATCHES:
            add_to_list(self.raw, kind, kind, content)
            return
        places = defaultdict(set)
        for match in records(kind, content):
            is_known = isinstance(match.competition, int) and match.competition in COMPETITION_IDS
            places[COMPETITION_IDS[match.competition] if is_known else named].add(match.key)
        for competition, ids in places.items():
            if competition is None:
                self.intake.problems.add(file.label, _UNKNOWN)
                continue
            self._note_place(file, named, competition)
            own = [rows[0] for key, rows in grouped(kind, content).items() if key in ids]
            add_to_list(
                self.raw,
                list_name(competition),
                kind,
                msgspec.json.encode(own) if len(places) > 1 else content,
            )

    def _open_events(self, file: Incoming, listed: Mapping[str, set[int]]) -> EventsFile | None:
        """Read a file of the open data's events, or give None for one of the API's."""
        head = plain_head(file.head())
        if head.startswith(b"{") and b'"primary"' in head:  # Only v3 has that.
            return None
        content = json_bytes(file.read(MAX_EVENTS_BYTES))
        try:
            one = msgspec.json.decode(content, type=_OneMatch) if head.startswith(b"{") else None
        except msgspec.DecodeError as error:
            raise XtError(f"it is cut off, or is not Wyscout's events ({error})") from error
        events = EventsFile(bytes(one.events) if one else content)
        if not events.ids:
            raise XtError("it is empty")
        is_open = any(events.ids & each for each in listed.values()) or len(events.ids) > 1
        return (
            None if one and (b'"primary"' in events.content or (one.names_teams and not is_open)) else events
        )

    def _in_events(
        self, file: Incoming, named: str | None, listed: Mapping[str, set[int]]
    ) -> Iterator[Offer]:
        if (events := self._open_events(file, listed)) is None:
            self.take_from_api(file)
            return
        for key in sorted(events.ids):
            found = [each for each, ids in listed.items() if key in ids]
            if (competition := found[0] if found and named not in found else named) is None:
                self.intake.problems.add(
                    file.label,
                    "it has Wyscout's events, but not their competition, date, score or line-ups. "
                    "Import matches.zip (or matches_England.json and so on) with it",
                )
                continue
            self._note_place(file, named, competition)
            facts = open_facts(HeldMatch(key), COMPETITIONS[competition])
            yield Offer.of(file.label, Copy(facts, MatchInFile(events, key)))
        if len(events.ids) > 1:
            self.intake.commit()

    def _hand_out_lists(self) -> None:
        held = [partition for partition in COMPETITIONS.values() if self.raw.holds(partition, EVENTS)]
        missing = dict.fromkeys(name for each in held for name in hand_out_lists(self.raw, each, self.raw))
        if missing and self.intake.paths:
            self.intake.remarks.append(
                f"Also import {', '.join(missing)}: events need their matches file, and names need the other two."
            )

    def __iter__(self) -> Iterator[Offer]:
        intake, events = self.intake, list[tuple[Incoming, str | None]]()
        intake.at_end.callback(self._hand_out_lists)
        for file in (file for file in walk(intake.paths, intake.unopened) if not is_conversion(file)):
            with intake.reading(file.label):
                kind, competition = _identify(file)
                if kind is None:
                    intake.pass_over(file.label, _why_not(file))
                elif kind == EVENTS:
                    events.append((file, competition))
                else:
                    self._take_list(file, kind, competition)
        if intake.has_lists and not events:
            intake.remarks.append("Lists of matches, players or teams were taken, but no events.")
        lists = {each: self.raw.sound(WAITING, list_name(each)) for each in COMPETITIONS}
        listed = {each: set(keys(MATCHES, content or b"[]")) for each, content in lists.items()}
        for file, competition in events:
            with intake.reading(file.label):
                yield from self._in_events(file, competition, listed)
            intake.progress(len(intake.outcomes), max(len(intake.outcomes), ALL_MATCHES))
