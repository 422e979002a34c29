"""The options that several kinds take, and how the names in them are looked up."""

from collections.abc import Sequence
from typing import Annotated, Literal

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match, is_player_or_team
from xt_assets.questions.lookup.phases import PhaseRequest, find_phase
from xt_assets.questions.lookup.subjects import Subject, find_subject
from xt_assets.questions.request import (
    Name,
    Option,
    Words,
    as_list,
)
from xt_resources.errors import UsageError

NameArgument = Annotated[Name, Option("A name, part of one, or an id.", is_argument=True)]
MatchArgument = Annotated[Words, Option("Its id, or its home and away teams.", is_argument=True)]
MatchOption = Annotated[Words | None, Option("One match: its id, or 'HOME v AWAY'.")]
TeamOption = Annotated[Name | None, Option("Only this team's.")]
PlayerOption = Annotated[Name | None, Option("Only this player's.")]


def in_match_or_season(
    database: Database,
    kind: Literal["player", "team"],
    name: Name,
    match: Words | None,
    league: str | None,
    season: str | None,
    phase: PhaseRequest | None = None,
) -> tuple[Subject, Sequence[str]]:
    """Find a player or a team in the match, if one is named, or else in a season. Return any notices too."""
    match_id, notices = (None, ()) if match is None else find_match(database, as_list(match), season)
    return in_phase(
        database,
        find_subject(database, kind, name, league, season, match_id),
        match_id,
        phase or PhaseRequest(),
    ), notices


def in_phase(database: Database, subject: Subject, match_id: int | None, asked: PhaseRequest) -> Subject:
    """Narrow a player or a team to the phase that was asked for. The lead and the elevens are their own team's."""
    team_id = subject.id
    if subject.kind == "player" and match_id is not None:
        sql = "select team_id from appearances where match_id = $match_id and player_id = $id"
        [team_id] = database.column(sql, {"match_id": match_id, "id": subject.id})
    return subject.during(find_phase(database, match_id, asked, team_id))


def player_or_team(
    database: Database, name: Words | None, player: Name | None, team: Name | None
) -> tuple[Literal["player", "team"], str]:
    """Tell which is meant, and its name, from a name that could be either's or from `--player` or `--team`."""
    given = {"": " ".join(as_list(name)) or None, "player": player, "team": team}
    if sum(each is not None for each in given.values()) != 1:
        raise UsageError("Give one name: on its own, or with --player or --team.")
    [(option, typed)] = ((option, str(each)) for option, each in given.items() if each is not None)
    return "team" if (option or is_player_or_team(database, typed)) == "team" else "player", typed
