"""What a provider supplies to be read as a feed, and what a match is converted to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Literal

import msgspec

from xt_resources.errors import XtError
from xt_resources.sources.feeds.documents import Document

Role = Literal["events", "lineups", "names"]


class FeedFile(msgspec.Struct, omit_defaults=True):
    """What one file says of itself and its match."""

    role: Role
    kind: str  # As the provider calls such a file.
    partner: str = ""  # The kind of file that makes it whole, if it needs one.
    stands_alone: bool = False  # Whether it can do without that file, until that is imported.
    sides: tuple[str, str] | None = None  # The home and away teams' names, where it does not give their ids.
    key: str | None = None  # The provider's id of the match.
    kickoff: datetime | None = None
    teams: frozenset[str] = frozenset()
    players: frozenset[str] = frozenset()  # Those who played, where nothing else tells the match.
    events: int = 0
    score: tuple[int, int] | None = None
    competition: str | None = None
    competition_id: str | None = None
    country: str | None = None
    season: str | None = None
    stage: str | None = None
    round: str | None = None
    group_name: str | None = None
    notice: str | None = None  # To tell the user, after the file's name.


class Row(msgspec.Struct, omit_defaults=True, gc=False):
    """A row of `events`, but that `play.sql` settles a null `success` and these four types by the play around them.

    `contact` is a touch that may or may not bring control, `holding` a duel in which the player on the ball did not
    plainly lose it, `catch` a goalkeeper going for the ball, and `offside` the call against the pass before it.
    A row with no type is left out.
    """

    period: int
    seconds: float
    team_id: str | None = None
    player_id: str | None = None
    type: str | None = None
    success: bool | None = None
    start_x: float | None = None
    start_y: float | None = None
    end_x: float | None = None
    end_y: float | None = None
    restart: str | None = None
    body_part: str | None = None
    is_cross: bool = False
    is_long_ball: bool = False
    is_through_ball: bool = False
    is_launch: bool = False
    is_first_time: bool = False
    is_offside: bool = False
    is_key_pass: bool = False
    is_assist: bool = False
    assister_id: str | None = None
    is_unassisted: bool | None = None  # Null where the provider marks the pass, and not the shot.
    situation: str | None = None
    shot_result: str | None = None
    recorded_xg: float | None = None
    goal_y: float | None = None
    goal_z: float | None = None
    keeper_action: str | None = None
    foot: str | None = None
    pass_height: str | None = None
    under_pressure: bool | None = None
    overran: bool | None = None
    blocks_cross: bool | None = None
    cleared_off_line: bool | None = None
    provider_event_id: str | None = None


class FeedPlayer(msgspec.Struct, omit_defaults=True):
    """A row of `lineups`."""

    team_id: str
    player_id: str
    player: str | None = None
    full_name: str | None = None
    birth_date: date | None = None
    position: str | None = None
    side: str | None = None
    started: bool = False
    foot: str | None = None
    height: int | None = None
    nationality: str | None = None
    shirt_number: int | None = None
    formation: str | None = None


class FeedMatch(msgspec.Struct):
    teams: dict[str, str]  # Names by id, the home team first.
    players: list[FeedPlayer]
    rows: list[Row]
    flags: list[str] = []
    bookings: list[Row] = []  # Kept apart, so that a provider's rules about neighbouring rows never meet one.


class Feed:
    """A provider's part. Its module's code is what a kept conversion is checked against."""

    source: str
    wanted: str  # What it takes, for a message about a file that is something else.
    labels_two_years = False  # Whether it writes a season with two years even if that is played within one.

    def describe(self, document: Document) -> FeedFile | None:
        """None for a file of the provider's that is of no use here."""
        raise NotImplementedError

    def matches_in(self, document: Document, file_name: str) -> list[Document] | None:
        """Return a document for each match, if the file holds several or needs its name to be whole."""
        return None

    def convert(self, events: Document, lineups: Document | None) -> FeedMatch:
        """Needs kloppy. It may change the documents."""
        raise NotImplementedError

    def competitions(self, lists: Iterable[Document]) -> dict[str, FeedFile]:
        """Return what the files whose role is `names` say of each competition, by its id."""
        return {}

    def names(self, document: Document) -> tuple[dict[str, str], dict[str, FeedPlayer]]:
        """The teams and players, by id, in a file whose role is `names`."""
        return {}, {}

    def rounds(self, document: Document) -> dict[str, str]:
        """Return the round of each match, by its key, that a file whose role is `names` lists."""
        return {}


@contextmanager
def as_published(what: str) -> Iterator[None]:
    """Neither kloppy nor a provider's module checks each field, so whatever they trip on is the file's fault."""
    try:
        yield
    except XtError:
        raise
    except Exception as error:
        cause = (
            str(error) if isinstance(error, ValueError) else "a part of it is missing or of the wrong kind"
        )
        if isinstance(error, KeyError):
            cause = f"the field or id {error} is missing"
        raise XtError(f"it cannot be read as {what} ({' '.join(cause.split())[:200]})") from error
