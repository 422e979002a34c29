"""Taking the published files into `raw/`, zipped or not, together or one at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping

import msgspec
import zstandard

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport
from xt_resources.sources.incoming import MB, Incoming, json_bytes
from xt_resources.sources.kinds import Causes, owner, plain_head, what_it_is
from xt_resources.sources.removed import left_out, let_in
from xt_resources.sources.wyscout.files import COMPETITION_IDS, COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.sources.wyscout.store import grouped, keys, merge, records, stored
from xt_resources.storage.raw import Raw
from xt_resources.text import slug

# The largest published files are 191 MB of events and 2 MB of matches. Indenting them trebles that.
MAX_EVENTS_BYTES = 700 * MB
MAX_LIST_BYTES = 30 * MB
ALL_MATCHES = 1941
# The lists wait here for a competition's events, since a folder of its own would make it a partition.
WAITING = Partition()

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


def _list_name(competition: str) -> str:
    return f"matches_{competition}.json"


def _offered(kind: str, content: bytes) -> set[int]:
    if not (found := set(keys(kind, content))):
        raise XtError("it is empty")
    return found


class _Import:
    """A match goes where its own record says, and its events follow it. A file's name is the last resort."""

    def __init__(
        self, raw: Raw, wanted: Container[Partition], take_from_api: Callable[[Incoming], None]
    ) -> None:
        self.raw, self.wanted, self.take_from_api = raw, wanted, take_from_api
        self.counts: Counter[str] = Counter()
        self.notices, self.problems = Causes(), Causes()
        # Each match's events and how many, packed, so that many small files cost one rewriting of the season.
        self.waiting: dict[str, dict[int, tuple[int, bytes]]] = defaultdict(dict)
        self.taken: set[tuple[str, int]] = set()

    def _note_place(self, file: Incoming, named: str | None, competition: str) -> None:
        if named not in (None, competition):
            self.notices.add(file.label, f"whatever its name, it has matches of {COMPETITIONS[competition]}")

    def take_list(self, file: Incoming, kind: str, named: str | None) -> None:
        content = json_bytes(file.read(MAX_LIST_BYTES))
        offered = _offered(kind, content)
        if kind != MATCHES:
            merge(self.raw, WAITING, kind, kind, content, offered)
            return
        places = defaultdict(set)
        for match in records(kind, content):
            is_known = isinstance(match.competition, int) and match.competition in COMPETITION_IDS
            places[COMPETITION_IDS[match.competition] if is_known else named].add(match.key)
        for competition, ids in places.items():
            if competition is None:
                self.problems.add(file.label, _UNKNOWN)
                continue
            self._note_place(file, named, competition)
            own = content
            if len(places) > 1:
                own = msgspec.json.encode(
                    [rows[0] for key, rows in grouped(kind, content).items() if key in ids]
                )
            merge(self.raw, WAITING, _list_name(competition), kind, own, ids)

    def listed(self) -> dict[str, set[int]]:
        lists = {each: stored(self.raw, WAITING, _list_name(each)) for each in COMPETITIONS}
        return {each: set(keys(MATCHES, content or b"[]")) for each, content in lists.items()}

    def take_events(self, file: Incoming, named: str | None, listed: Mapping[str, set[int]]) -> None:
        head = plain_head(file.head())
        if head.startswith(b"{") and b'"primary"' in head:  # Only v3 has that.
            self.take_from_api(file)
            return
        content = json_bytes(file.read(MAX_EVENTS_BYTES))
        if head.startswith(b"{"):
            try:
                one = msgspec.json.decode(content, type=_OneMatch)
            except msgspec.DecodeError as error:
                raise XtError(f"it is cut off, or is not Wyscout's events ({error})") from error
            content = bytes(one.events)
            ids = _offered(EVENTS, content)
            is_open = any(ids & each for each in listed.values()) or len(ids) > 1
            if b'"primary"' in content or (one.names_teams and not is_open):
                self.take_from_api(file)
                return
        places = defaultdict(set)
        for key in _offered(EVENTS, content):
            found = [each for each, ids in listed.items() if key in ids]
            places[found[0] if found and named not in found else named].add(key)
        for competition, ids in places.items():
            if competition is None:
                self.problems.add(
                    file.label,
                    "it has Wyscout's events, but not their competition, date, score or line-ups. "
                    "Import matches.zip (or matches_England.json and so on) with it",
                )
            elif COMPETITIONS[competition] not in self.wanted:
                self.notices.add(file.label, "left out, as --league or --season names another")
            elif competition == named and len(places) == 1:
                self._keep(competition, content, ids)
            else:
                self._note_place(file, named, competition)
                self._wait(competition, content, ids)

    def _wait(self, competition: str, content: bytes, ids: set[int]) -> None:
        for key, events in grouped(EVENTS, content).items():
            if key in ids and len(events) > self.waiting[competition].get(key, (0,))[0]:
                self.waiting[competition][key] = len(events), zstandard.compress(b",".join(events), 1)

    def keep_waiting(self) -> None:
        for competition, matches in self.waiting.items():
            events = b",".join(zstandard.decompress(packed) for _, packed in matches.values())
            self._keep(competition, b"[%s]" % events, set(matches))

    def _keep(self, competition: str, content: bytes, ids: set[int]) -> None:
        partition = COMPETITIONS[competition]
        counts = merge(self.raw, partition, EVENTS, EVENTS, content, ids, left_out(self.raw, partition))
        let_in(self.raw, partition, ids)
        # A match that two files of one import have is still one match.
        again = {(competition, key) for key in ids} & self.taken
        self.counts += counts - Counter(unchanged=len(again))
        self.taken |= {(competition, key) for key in ids}


def _hand_out_lists(raw: Raw, report: ImportReport) -> None:
    """Each competition keeps its own copy of the lists, so that a change in one is seen as a change to it."""
    missing = []
    for competition, partition in COMPETITIONS.items():
        if raw.holds(partition, EVENTS):
            for kind, name in {
                MATCHES: _list_name(competition),
                PLAYERS: PLAYERS,
                TEAMS: TEAMS,
            }.items():
                if content := stored(raw, WAITING, name):
                    raw.write(partition, kind, content)
                elif not raw.holds(partition, kind) and name not in missing:
                    missing.append(name)
    if missing:
        report.notices.append(
            f"Also import {', '.join(missing)}: events need their matches file, and names need the other two."
        )


def take(
    raw: Raw,
    files: Iterable[Incoming],
    wanted: Container[Partition],
    report: ImportReport,
    progress: Progress,
    take_from_api: Callable[[Incoming], None],
) -> None:
    """`take_from_api` gets each match that is not of the open data."""
    job, others, lists = _Import(raw, wanted, take_from_api), Causes(), 0
    events: list[tuple[Incoming, str | None]] = []
    for file in files:
        try:
            kind, competition = _identify(file)
            if kind is None:
                others.add(file.label, f"passed over, as {_why_not(file)}")
            elif kind == EVENTS:
                events.append((file, competition))
            else:
                job.take_list(file, kind, competition)
                lists += 1
        except XtError as error:
            job.problems.add(file.label, error)
    listed = job.listed()
    for file, competition in events:
        try:
            job.take_events(file, competition, listed)
        except XtError as error:
            job.problems.add(file.label, error)
        progress(job.counts.total(), max(job.counts.total(), ALL_MATCHES))
    job.keep_waiting()
    counts = job.counts
    report.added, report.updated, report.unchanged = counts["added"], counts["updated"], counts["unchanged"]
    _hand_out_lists(raw, report)
    if lists and not counts:
        report.notices.append("Lists of matches, players or teams were taken, but no events.")
    report.notices += job.notices
    report.problems += job.problems
    (report.notices if lists or events else report.problems).extend(others)
