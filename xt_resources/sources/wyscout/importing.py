"""Taking the published files into `raw/`, zipped or not, together or one at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import Annotated

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import ImportReport, Progress
from xt_resources.sources.incoming import MB, Incoming, json_bytes
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.storage.raw import DamagedRaw, Raw
from xt_resources.text import slug

# The largest published files are 191 MB of events and 2 MB of matches. Indenting them trebles that.
MAX_EVENTS_BYTES = 700 * MB
MAX_LIST_BYTES = 30 * MB
ALL_MATCHES = 1941
# The lists wait here for a competition's events, since a folder of its own would make it a partition.
WAITING = Partition()

_Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class _Event(msgspec.Struct, gc=False):
    key: _Id = msgspec.field(name="matchId")


class _Entry(msgspec.Struct, gc=False):
    key: _Id = msgspec.field(name="wyId")


def _identify(file: Incoming) -> tuple[str, str | None] | None:
    """The kind of file, and its competition. A browser may have added `(1)` to the name."""
    name = re.fullmatch(r"(events|matches|players|teams)-(?:(.*)-)?json", slug(file.name))
    if name is None:
        return None
    competition = next((each for each in COMPETITIONS if (name[2] or "").startswith(slug(each))), None)
    return f"{name[1]}.json", competition


def _keys(kind: str, content: bytes) -> list[int]:
    """Each record's match, or its own id."""
    try:
        records = msgspec.json.decode(content, type=list[_Event] if kind == EVENTS else list[_Entry])
    except msgspec.ValidationError as error:
        raise XtError(f"it is not Wyscout's {kind.removesuffix('.json')} file ({error})") from error
    except msgspec.DecodeError as error:
        raise XtError(f"it is damaged or cut off ({error})") from error
    return [record.key for record in records]


def _grouped(kind: str, content: bytes) -> Mapping[int, list[msgspec.Raw]]:
    groups = defaultdict(list)
    for key, record in zip(
        _keys(kind, content), msgspec.json.decode(content, type=list[msgspec.Raw]), strict=True
    ):
        groups[key].append(record)
    return groups


def _store(raw: Raw, place: Partition, name: str, kind: str, content: bytes) -> Counter[str]:
    """Keeps whatever the held file has and this one lacks. Counts the keys by what became of them."""
    keys = set(_keys(kind, content))
    if not keys:
        raise XtError("it is empty")
    try:
        held = raw.read(place, name) if raw.holds(place, name) else None
    except DamagedRaw:
        held = None
    if held is None:
        raw.write(place, name, content)
        return Counter(added=len(keys))
    if held == content:
        return Counter(unchanged=len(keys))
    old, new = _grouped(kind, held), _grouped(kind, content)

    def differs(key: int) -> bool:
        return list(map(msgspec.json.decode, new[key])) != list(map(msgspec.json.decode, old[key]))

    taken = {
        key: new[key] for key in new if key not in old or (len(new[key]) >= len(old[key]) and differs(key))
    }
    if taken:
        raw.write(
            place, name, msgspec.json.encode([each for group in {**old, **taken}.values() for each in group])
        )
    added = len(taken.keys() - old.keys())
    return Counter(added=added, updated=len(taken) - added, unchanged=len(new) - len(taken))


def _hand_out_lists(raw: Raw, report: ImportReport) -> None:
    """Each competition keeps its own copy of the lists, so that a change in one is seen as a change to it."""
    missing = []
    for competition, partition in COMPETITIONS.items():
        if raw.holds(partition, EVENTS):
            for kind, name in {
                MATCHES: f"matches_{competition}.json",
                PLAYERS: PLAYERS,
                TEAMS: TEAMS,
            }.items():
                if raw.holds(WAITING, name):
                    raw.write(partition, kind, raw.read(WAITING, name))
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
) -> None:
    counts: Counter[str] = Counter()
    lists = 0
    for file in files:
        if (identity := _identify(file)) is None:
            continue
        kind, competition = identity
        try:
            if kind in (EVENTS, MATCHES) and competition is None:
                raise XtError(f"its name does not say which it is of {', '.join(COMPETITIONS)}")
            if kind != EVENTS:
                name = f"matches_{competition}.json" if kind == MATCHES else kind
                _store(raw, WAITING, name, kind, json_bytes(file.read(MAX_LIST_BYTES)))
                lists += 1
            elif (partition := COMPETITIONS[str(competition)]) in wanted:
                counts += _store(raw, partition, kind, kind, json_bytes(file.read(MAX_EVENTS_BYTES)))
                progress(counts.total(), max(counts.total(), ALL_MATCHES))
        except XtError as error:
            report.problems.append(f"{file.label}: {error}.")
    report.added, report.updated, report.unchanged = counts["added"], counts["updated"], counts["unchanged"]
    _hand_out_lists(raw, report)
    if lists and not counts:
        report.notices.append("Lists of matches, players or teams were taken, but no events.")
