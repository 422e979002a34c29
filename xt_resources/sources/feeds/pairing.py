"""Which file of line-ups goes with which file of events, by what is in them."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.feeds.feed import FeedFile
from xt_resources.sources.held import SAME_KICKOFF


class Half(NamedTuple):
    """A file in `raw/`."""

    about: FeedFile
    place: Partition
    name: str
    label: str = ""  # Only one of this import has a label.


def _fits(events: FeedFile, lineups: FeedFile) -> bool:
    if events.partner != lineups.kind:
        return False
    if events.key and lineups.key:
        return events.key == lineups.key
    if events.kickoff and lineups.kickoff:
        return events.teams == lineups.teams and abs(events.kickoff - lineups.kickoff) < SAME_KICKOFF
    # Two teams meet more than once, but hardly with the same players. One event may name the wrong one.
    return events.teams == lineups.teams and len(events.players - lineups.players) <= 1


def _closeness(one: Half, other: Half) -> tuple[int, ...]:
    """Names and folders only part files that fit equally well."""
    paths = [PurePath(half.label) for half in (one, other)]
    numbers = [set(re.findall(r"\d+", path.name)) for path in paths]
    return (
        -len(one.about.players ^ other.about.players) if one.about.players and other.about.players else 0,
        bool(other.label),
        bool(numbers[0] & numbers[1]),
        paths[0].parent == paths[1].parent,
    )


def partner(half: Half, others: Sequence[Half]) -> Half | None:
    """Raises if two matches fit equally well."""
    is_events = half.about.role == "events"
    fitting = [
        other
        for other in others
        if other.about.role != half.about.role
        and (_fits(half.about, other.about) if is_events else _fits(other.about, half.about))
    ]
    if not fitting:
        return None
    best = max(fitting, key=lambda other: (_closeness(half, other), other.about.events))
    keys = {other.about.key or "" for other in fitting if _closeness(half, other) == _closeness(half, best)}
    if len(keys) > 1:
        raise XtError(
            f"it fits the matches {' and '.join(sorted(keys))} equally. Put each match in a folder of its own"
        )
    return best
