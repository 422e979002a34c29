"""Which listed match a file of events is of. The events name two teams, and neither an id nor a date."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec

from xt_resources.sources.held import HeldMatch


class Listed(NamedTuple):
    match: HeldMatch
    score: tuple[Any, Any]


class _Code(msgspec.Struct, frozen=True, gc=False):
    id: Any = None
    name: Any = None


class _Shot(msgspec.Struct, frozen=True, gc=False):
    outcome: _Code = _Code()


class _Team(msgspec.Struct, frozen=True, gc=False):
    id: Annotated[int, msgspec.Meta(ge=0, lt=2**53)] | None = None
    name: Any = None


class _Event(msgspec.Struct, gc=False):
    type: _Code
    id: str | int | None = None
    period: int = 0
    team: _Team = _Team()
    player: _Code | None = None
    shot: _Shot | None = None


class _Member(msgspec.Struct, gc=False):
    player_id: Any = None


class _Squad(msgspec.Struct, gc=False):
    lineup: list[_Member]
    team_id: int | None = None


class Played(NamedTuple):
    """What a file of events shows of its match."""

    teams: tuple[int | None, ...] = ()  # The home team's line-up comes first.
    goals: Counter[int | None] | None = None  # None if the events stop before the end.
    event_ids: frozenset[str | int] = frozenset()
    names: tuple[str, ...] = ()  # Of the teams.
    players: frozenset[int] = frozenset()

    def as_match(self, match_id: int) -> HeldMatch:
        if len(self.teams) != 2:
            return HeldMatch(match_id)
        return HeldMatch(match_id, None, self.teams[0], self.teams[1], self.names[0], self.names[1])

    def fit(self, listed: Listed) -> int:
        """0 for other teams, else 1, and 1 more each for the right team at home and for the right score."""
        teams = listed.match.teams
        if len(self.teams) != 2 or teams is None:
            return 1
        if set(teams) != set(self.teams):
            return 0
        has_score = self.goals is not None and tuple(self.goals[team] for team in teams) == listed.score
        return 1 + (teams == self.teams) + has_score

    def surely(self, lists: Sequence[Listed]) -> list[Listed]:
        return [listed for listed in lists if self.fit(listed) == 3]


def played(content: bytes) -> Played:
    """Events that cannot be read show nothing here. They are for the build to reject."""
    try:
        events = msgspec.json.decode(content, type=list[_Event], strict=False)
    except msgspec.DecodeError:
        return Played()
    goals = Counter(
        event.team.id
        for event in events
        if event.period < 5
        and (event.type.name == "Own Goal For" or (event.shot and event.shot.outcome.name == "Goal"))
    )
    is_over = any(event.period == 2 and event.type.name == "Half End" for event in events)
    teams = [event.team for event in events if event.type.name == "Starting XI"]
    return Played(
        tuple(team.id for team in teams),
        goals if is_over else None,
        frozenset(event.id for event in events if event.id is not None),
        tuple(team.name if isinstance(team.name, str) else f"Team {team.id}" for team in teams),
        frozenset(event.player.id for event in events if event.player and isinstance(event.player.id, int)),
    )


def squads(lineups: bytes) -> tuple[set[int | None], set[int]]:
    """The teams and the players in a file of line-ups."""
    try:
        teams = msgspec.json.decode(lineups, type=list[_Squad], strict=False)
    except msgspec.DecodeError:
        return set(), set()
    players = (member.player_id for team in teams for member in team.lineup)
    return {team.team_id for team in teams}, {each for each in players if isinstance(each, int)}
