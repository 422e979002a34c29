"""Wyscout's part of `raw/`, where one file holds a competition's events."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import is_same_json
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.storage.raw import Raw

# The lists wait here for a competition's events, since a folder of its own would make it a partition.
WAITING = Partition()

_Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class _KeyedEvent(msgspec.Struct, gc=False):
    key: _Id = msgspec.field(name="matchId")


class Entry(msgspec.Struct):
    """Of a list. Only a match has more than a key."""

    key: _Id = msgspec.field(name="wyId")
    competition: Any = msgspec.field(name="competitionId", default=None)
    dateutc: Any = None
    label: Any = None


def records(kind: str, content: bytes) -> list[Any]:
    try:
        return msgspec.json.decode(content, type=list[_KeyedEvent] if kind == EVENTS else list[Entry])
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


def list_name(competition: str) -> str:
    return f"matches_{competition}.json"


def add_to_list(raw: Raw, name: str, kind: str, content: bytes) -> None:
    """Store a list of matches, players or teams. It keeps the entries that the held one has and it lacks."""
    held = raw.sound(WAITING, name)
    if held is None:
        raw.write(WAITING, name, content)
    elif held != content:
        old, new = grouped(kind, held), grouped(kind, content)
        changed = {
            key: new[key]
            for key in new
            if not is_same_json(bytes(new[key][0]), bytes(old.get(key, [b"null"])[0]))
        }
        if changed:
            raw.write(WAITING, name, msgspec.json.encode([each[0] for each in {**old, **changed}.values()]))


def hand_out_lists(lists: Raw, partition: Partition, into: Raw) -> list[str]:
    """Give a competition its own copy of the lists, so that a change in one is a change to it. Name those it lacks."""
    missing = []
    for competition in (each for each, place in COMPETITIONS.items() if place == partition):
        for kind, name in {MATCHES: list_name(competition), PLAYERS: PLAYERS, TEAMS: TEAMS}.items():
            if content := lists.sound(WAITING, name) or lists.sound(partition, kind):
                into.write(partition, kind, content)
            else:
                missing.append(name)
    return missing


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


def described(raw: Raw, partition: Partition, ids: Iterable[int]) -> list[HeldMatch]:
    """Say of each match what its competition's list does."""
    listed = {entry.key: entry for entry in records(MATCHES, raw.sound(partition, MATCHES) or b"[]")}
    return [_described(listed[key]) if key in listed else HeldMatch(key) for key in sorted(ids)]
