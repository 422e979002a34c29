"""Converting a match once, to be kept beside its files."""

import warnings
from datetime import datetime
from functools import cache
from importlib.util import find_spec
from inspect import getfile
from operator import attrgetter
from pathlib import Path

import msgspec

from xt_resources.code_version import digest_files
from xt_resources.errors import XtError
from xt_resources.ids import number_of
from xt_resources.sources.feeds.documents import MAX_EVENTS, MAX_PLAYERS, Document, parse
from xt_resources.sources.feeds.feed import Feed, FeedFile, FeedMatch, FeedPlayer, Row, as_published
from xt_resources.sources.held import HeldMatch

INSTALL = (
    "Reading a feed needs the extra feeds. In this project's folder, run "
    'uv tool install ".[feeds]", or else uv sync --extra feeds or pip install ".[feeds]".'
)
LONGEST_PERIOD = 9000


class Converted(msgspec.Struct):
    """A newer release must still read an older one's, so a new field needs a default."""

    converted_by: str  # It comes first, so that such a file is known by its beginning.
    key: str
    parts: list[FeedFile]  # The events, then any line-ups.
    teams: dict[str, str]
    flags: list[str]
    players: msgspec.Raw
    rows: msgspec.Raw

    @property
    def match_id(self) -> int:
        return number_of(self.key)

    @property
    def about(self) -> FeedFile:
        return together(self.parts)

    @property
    def match(self) -> HeldMatch:
        home, away = map(number_of, self.teams)
        return HeldMatch(
            self.match_id, self.about.kickoff, home, away, *(name or None for name in self.teams.values())
        )

    def without_play(self) -> "Converted":
        """Small enough to have one in memory for every match."""
        return msgspec.structs.replace(self, players=msgspec.Raw(b"[]"), rows=msgspec.Raw(b"[]"))

    def is_same(self, other: "Converted | None") -> bool:
        """Whatever the files were."""
        return bool(other) and all(
            attrgetter(name)(self) == attrgetter(name)(other)
            for name in ("match", "about.score", "players", "rows")
        )


def together(parts: list[FeedFile]) -> FeedFile:
    """All that a match's files say. The line-ups' word stands over the events'."""
    said = {name: value for part in parts for name, value in msgspec.structs.asdict(part).items() if value}
    return FeedFile(**said)


def has_kloppy() -> bool:
    return find_spec("kloppy") is not None


@cache
def _version(folder: Path) -> str:
    shared = (Path(__file__).with_name(name) for name in ("feed.py", "mapping.py"))
    return digest_files([*sorted(folder.glob("feed*.py")), *shared])


def converter_version(feed: Feed) -> str:
    """Changes with the code that a conversion comes from. `play.sql` is run by each build, so it is no part of it."""
    return _version(Path(getfile(type(feed))).parent)


def describe(feed: Feed, document: Document) -> FeedFile | None:
    with as_published(feed.wanted):
        about = feed.describe(document)
        if about and isinstance(about.kickoff, datetime):
            is_possible = 1930 < about.kickoff.year < 2099
            about.kickoff = about.kickoff.replace(tzinfo=None, microsecond=0) if is_possible else None
        # A value of the wrong type would otherwise be kept, and trouble every later import.
        about = msgspec.json.decode(msgspec.json.encode(about), type=FeedFile | None)
    if about and (about.events > MAX_EVENTS or len(about.players) > MAX_PLAYERS):
        raise XtError(f"it has over {MAX_EVENTS:,} events or {MAX_PLAYERS} players, more than a match would")
    if about and about.role == "events" and not about.events:
        raise XtError("it has no events")
    if about and about.score and not all(0 <= goals < 1000 for goals in about.score):
        raise XtError("its score is not a possible one")
    return about


def _check(played: FeedMatch) -> None:
    if len(played.teams) != 2:
        raise XtError("it does not name two teams")
    if not all(
        -LONGEST_PERIOD < row.seconds < LONGEST_PERIOD and 0 <= row.period < 100 for row in played.rows
    ):
        raise XtError("an event's time is not within a match")


def as_converted(played: FeedMatch, parts: list[FeedFile], version: str = "") -> Converted:
    _check(played)
    players, rows = msgspec.json.encode(played.players), msgspec.json.encode(played.rows + played.bookings)
    msgspec.json.decode(players, type=list[FeedPlayer])
    msgspec.json.decode(rows, type=list[Row])
    teams, about = msgspec.convert(played.teams, dict[str, str]), together(parts)
    key = about.key or "-".join((str(about.kickoff and about.kickoff.date()), *teams))
    return Converted(version, key, parts, teams, played.flags, msgspec.Raw(players), msgspec.Raw(rows))


def convert(feed: Feed, parts: list[FeedFile], documents: list[Document]) -> Converted:
    """An error's message is a cause, to put after the files' names."""
    with as_published(feed.wanted), warnings.catch_warnings(action="ignore"):
        played = feed.convert(documents[0], documents[1] if documents[1:] else None)
        return as_converted(played, parts, converter_version(feed))


def convert_files(feed: Feed, contents: list[bytes]) -> Converted:
    """Convert a match's files as they are stored, the events first."""
    documents = list(map(parse, contents))
    return convert(feed, [about for each in documents if (about := describe(feed, each))], documents)
