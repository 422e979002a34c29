"""What Understat sends, whether as a reply, in an old page or in soccerdata's cache."""

import re
from datetime import datetime
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, field

from xt_resources.errors import XtError
from xt_resources.sources.json_text import check_nesting, json_bytes, utf8

MAX_BYTES = 20_000_000

Id = Annotated[int, Meta(ge=0, lt=2**53)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Goals = Annotated[int, Meta(ge=0, le=50)]
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0, le=10_000)]
MatchXg = Annotated[float, Meta(ge=0, le=50)]
Moment = Annotated[datetime, Meta(tz=False)]
# An empty object may be sent as an empty list.
Nothing = tuple[()]


class UnderstatTeam(Struct):
    id: Id
    title: str


class UnderstatFixture(Struct):
    id: Id
    is_result: bool = field(name="isResult")
    h: UnderstatTeam
    a: UnderstatTeam
    kickoff: Moment = field(name="datetime")
    goals: dict[str, Goals | None] = {}
    xg: dict[str, MatchXg | None] = field(name="xG", default={})


class TeamMatch(Struct):
    date: Moment
    deep: Count | None = None
    ppda: dict[str, Count | None] | Nothing | None = None


class TeamSeason(Struct):
    id: Id
    history: list[TeamMatch] = []


class PlayerSeason(Struct):
    id: Id
    player_name: str
    team_title: str
    time: Count
    xg: Amount | None = field(name="xG", default=None)
    xg_chain: Amount | None = field(name="xGChain", default=None)
    xg_buildup: Amount | None = field(name="xGBuildup", default=None)


class LeagueReply(Struct):
    dates: list[UnderstatFixture]
    teams: dict[str, TeamSeason] | list[TeamSeason] = []
    players: list[PlayerSeason] = []

    @property
    def results(self) -> dict[int, UnderstatFixture]:
        return {fixture.id: fixture for fixture in self.dates if fixture.is_result}

    @property
    def histories(self) -> dict[tuple[int, datetime], TeamMatch]:
        teams = self.teams.values() if isinstance(self.teams, dict) else self.teams
        return {(team.id, match.date): match for team in teams for match in team.history}

    @property
    def fullness(self) -> tuple[int, ...]:
        return len(self.results), len(self.histories), len(self.dates), len(self.players)


class Shot(Struct, frozen=True, gc=False):
    """Has no id, so that a repeated row equals the first whatever it is numbered."""

    minute: Count
    xg: Share = field(name="xG")
    situation: Literal["OpenPlay", "FromCorner", "SetPiece", "DirectFreekick", "Penalty"]
    result: Literal["Goal", "SavedShot", "MissedShots", "BlockedShot", "ShotOnPost", "OwnGoal"]
    x: Amount | None = field(name="X", default=None)
    y: Amount | None = field(name="Y", default=None)
    player_id: Id | None = None
    player: str | None = None
    # Each shot repeats these of its match.
    match_id: Id | None = None
    season: Count | None = None
    date: Moment | None = None
    h_team: str | None = None
    a_team: str | None = None
    h_goals: Goals | None = None
    a_goals: Goals | None = None


class Appearance(Struct):
    id: Id
    team_id: Id
    player_id: Id
    player: str
    time: Count
    red_card: Count = 0
    roster_in: Id = 0  # The row of the player who replaced this one.
    roster_out: Id = 0  # The row of the player whom this one replaced.
    xg_chain: Amount | None = field(name="xGChain", default=None)
    xg_buildup: Amount | None = field(name="xGBuildup", default=None)


class Summary(Struct):
    """Only the old pages have one."""

    id: Id
    h: Id
    a: Id
    team_h: str
    team_a: str
    date: Moment
    season: Count | None = None
    league: str = ""
    h_goals: Goals | None = None
    a_goals: Goals | None = None
    h_xg: MatchXg | None = None
    a_xg: MatchXg | None = None
    h_deep: Count | None = None
    a_deep: Count | None = None
    h_ppda: Amount | None = None
    a_ppda: Amount | None = None


class MatchReply(Struct):
    shots: dict[Literal["h", "a"], list[Shot]] | Nothing
    rosters: dict[Literal["h", "a"], dict[str, Appearance] | list[Appearance]] | Nothing = ()
    match_info: Summary | None = None

    def shots_of(self, side: Literal["h", "a"]) -> list[Shot]:
        return list(dict.fromkeys(self.shots.get(side, []))) if self.shots else []

    def roster_of(self, side: Literal["h", "a"]) -> list[Appearance]:
        roster = self.rosters.get(side, []) if self.rosters else []
        return list(roster.values()) if isinstance(roster, dict) else roster

    @property
    def any_shot(self) -> Shot | None:
        return next((side[0] for side in dict(self.shots).values() if side), None)

    @property
    def fullness(self) -> tuple[int, ...]:
        shots = len(self.shots_of("h")) + len(self.shots_of("a"))
        return shots, len(self.roster_of("h")) + len(self.roster_of("a")), self.match_info is not None


Reply = TypeVar("Reply", LeagueReply, MatchReply)

_IN_PAGE = re.compile(rb"\b(\w{1,30})\s{0,20}=\s{0,20}JSON\.parse\(\s{0,20}'([^']*)'")
_ESCAPE = re.compile(rb"\\x([0-9A-Fa-f]{2})")
_PARTS = ("dates", "teams", "players", "shots", "rosters", "match_info")


def plain(content: bytes) -> bytes | None:
    """Any saved form as the site's reply, with each part untouched. None if it is not Understat's."""
    content = utf8(content).lstrip()
    if content.startswith(b"{"):
        try:
            parts = msgspec.json.decode(json_bytes(content), type=dict[str, Raw])
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise XtError(f"it is damaged or cut off ({error})") from error
    else:
        parts = {
            name.decode(): Raw(_ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), escaped))
            for name, escaped in _IN_PAGE.findall(content)
        }
        for part in parts.values():
            check_nesting(bytes(part))
    parts = {name.removesuffix("Data"): part for name, part in parts.items()}
    # A team's page has dates too, and a player's has shots.
    if parts.keys().isdisjoint({"dates", "shots"}) or parts.keys() & {"statistics", "groups"}:
        return None
    return msgspec.json.encode({name: parts[name] for name in _PARTS if name in parts})


def is_league(reply: bytes) -> bool:
    return reply.startswith(b'{"dates"')


def decode(reply: bytes | Raw, kind: type[Reply]) -> Reply:
    """The error's message is a cause, to put after a label."""
    try:
        return msgspec.json.decode(reply, type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        what = kind.__name__.removesuffix("Reply").lower()
        raise XtError(f"it is not a {what} as Understat sends one ({error})") from error
