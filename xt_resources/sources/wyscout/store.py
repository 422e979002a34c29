"""Wyscout's part of `raw/`, where one file holds a competition's events."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.removed import left_out
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES
from xt_resources.storage.raw import DamagedRaw, Raw

_Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class _Event(msgspec.Struct, gc=False):
    key: _Id = msgspec.field(name="matchId")


class Entry(msgspec.Struct):
    """Of a list. Only a match has more than a key."""

    key: _Id = msgspec.field(name="wyId")
    competition: Any = msgspec.field(name="competitionId", default=None)
    dateutc: Any = None
    label: Any = None


def records(kind: str, content: bytes) -> list[Any]:
    try:
        return msgspec.json.decode(content, type=list[_Event] if kind == EVENTS else list[Entry])
    except msgspec.ValidationError as error:
        raise XtError(f"it is not Wyscout's {kind.removesuffix('.json')} file ({error})") from error
    except msgspec.DecodeError as error:
        raise XtError(f"it is damaged or cut off ({error})") from error


def keys(kind: str, content: bytes) -> list[int]:
    """Each record's match, or its own id."""
    return [record.key for record in records(kind, content)]


def grouped(kind: str, content: bytes) -> Mapping[int, list[msgspec.Raw]]:
    groups = defaultdict(list)
    for key, record in zip(
        keys(kind, content), msgspec.json.decode(content, type=list[msgspec.Raw]), strict=True
    ):
        groups[key].append(record)
    return groups


def stored(raw: Raw, place: Partition, name: str) -> bytes | None:
    """A damaged file counts as missing, so that a new copy can take its place."""
    with suppress(DamagedRaw):
        if raw.holds(place, name):
            return raw.read(place, name)
    return None


def merge(
    raw: Raw,
    place: Partition,
    name: str,
    kind: str,
    content: bytes,
    offered: set[int],
    removed: Collection[int] = (),
) -> Counter[str]:
    """Keeps whatever the held file has and this one lacks. Counts the keys by what became of them."""
    held = stored(raw, place, name)
    if held is None:
        raw.write(place, name, content)
        return Counter(added=len(offered))
    if held == content:
        return Counter(added=len(offered.intersection(removed)), unchanged=len(offered.difference(removed)))
    old, new = grouped(kind, held), grouped(kind, content)
    added = {key for key in new if key not in old or key in removed}

    def differs(key: int) -> bool:
        return list(map(msgspec.json.decode, new[key])) != list(map(msgspec.json.decode, old[key]))

    taken = {
        key: new[key] for key in new if key in added or (len(new[key]) >= len(old[key]) and differs(key))
    }
    if taken:
        raw.write(
            place, name, msgspec.json.encode([each for group in {**old, **taken}.values() for each in group])
        )
    return Counter(added=len(added), updated=len(taken) - len(added), unchanged=len(new) - len(taken))


def _described(entry: Entry) -> HeldMatch:
    from xt_resources.sources.wyscout.names import (
        unescape,
    )  # It brings Polars, which `xt status` does without.

    kickoff = None
    with suppress(ValueError):
        kickoff = datetime.fromisoformat(str(entry.dateutc))
    # A label reads "Burnley - AFC Bournemouth, 1 - 2".
    home, _, away = (unescape(entry.label) or "").rpartition(",")[0].partition(" - ")
    return HeldMatch(entry.key, kickoff, home_team=home, away_team=away)


def held_matches(raw: Raw, partition: Partition) -> list[HeldMatch]:
    listed = {entry.key: entry for entry in records(MATCHES, stored(raw, partition, MATCHES) or b"[]")}
    ids = set(keys(EVENTS, stored(raw, partition, EVENTS) or b"[]")) - left_out(raw, partition)
    return [_described(listed[key]) if key in listed else HeldMatch(key) for key in sorted(ids)]


def open_ids(raw: Raw) -> set[int]:
    """Of the matches whose events are held from the open data."""
    return {
        key for place in COMPETITIONS.values() for key in keys(EVENTS, stored(raw, place, EVENTS) or b"[]")
    }
