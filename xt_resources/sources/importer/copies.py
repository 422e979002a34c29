"""What a provider tells the importer: the copies of matches that it found, and what each says of itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec

from xt_resources.competitions import Partition
from xt_resources.sources.held import HeldMatch

# The files of one copy of a match, by their kind. Every copy has `EVENTS`.
Files = Mapping[str, bytes]
EVENTS = "events"


class StatedCompetition(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a match's files say of its league and season. They may name both, one or neither."""

    name: str | None = None
    country: str | None = None
    provider_id: str | None = None
    season: str | None = None
    kickoff: datetime | None = None
    # The provider itself lists the match there, so an option can pick it but cannot move it.
    is_firm: bool = False
    # The provider writes two years even for a season that is played within one.
    always_two_years: bool = False
    # The enclosing folders, innermost first, where the provider's users sort their files by league and season.
    folders: tuple[str, ...] = ()
    # The provider's matches are also fetched by league and season, so neither may be assumed.
    is_required: bool = False

    @classmethod
    def listed_in(cls, partition: Partition) -> "StatedCompetition":
        return cls(partition.league, season=partition.season, is_firm=True)


class Facts(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a copy says of itself. Its `match` has the id that it claims or is held under, or else 0."""

    match: HeldMatch
    competition: StatedCompetition = StatedCompetition()
    id_from: Literal["provider", "name", "folder"] = "name"
    # The id to give it if it has none that is free. The next free number is used if this is taken too.
    spare_id: int | None = None
    # Names the series of ids that its id is certain to be from. Two ids in one series are two matches.
    numbering: str = ""
    # Some of its events' ids, where those are unique across matches.
    event_ids: frozenset[str] = frozenset()
    # A person typed it, so its date and teams may be corrected later, and are all that tell it from another.
    is_typed: bool = False
    title: str | None = None  # What that person calls the match.
    file_name: str | None = None
    # How many things had to be inferred, if this is not the provider's own file but was made from it.
    gaps: int = 0
    revised: str = ""  # When the provider last changed it, in a form that sorts.
    events: int | None = None  # How many it has, where that is known without reading it.


class Copy(NamedTuple):
    facts: Facts
    files: Files


@dataclass(frozen=True)
class Offer:
    """A copy that need not be read until it is known to be wanted. Reading it may raise an `XtError`."""

    label: str  # The file, for messages.
    competition: StatedCompetition
    read: Callable[[], Copy]
    # Set when the copy is one that the home holds, and something new is known about it.
    held_as: tuple[Partition, int] | None = None
    # Called once the home holds this copy.
    when_held: Callable[[], object] = lambda: None

    @classmethod
    def of(cls, label: str, copy: Copy, held_as: tuple[Partition, int] | None = None) -> "Offer":
        return cls(label, copy.facts.competition, lambda: copy, held_as)


def is_same_json(one: bytes, other: bytes) -> bool:
    """Tell whether two files have the same bytes, or the same JSON laid out in two ways."""
    with suppress(ValueError, msgspec.DecodeError):
        return one == other or bool(msgspec.json.decode(one) == msgspec.json.decode(other))
    return False


def with_id(facts: Facts, match_id: int) -> Facts:
    return msgspec.structs.replace(facts, match=msgspec.structs.replace(facts.match, match_id=match_id))
