"""The kinds that draw a match."""

import re
from contextlib import suppress
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import MatchArgument, PlayerOption, TeamOption, in_phase, player_or_team
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import FoundMatch, find_match, find_team
from xt_assets.questions.lookup.phases import PhaseRequest, find_phase
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches import chain as chains
from xt_assets.questions.matches.momentum import momentum as read_momentum
from xt_assets.questions.players.shots import season_shots
from xt_assets.questions.request import MOST, LeagueOption, Option, Request, SeasonOption, Words, as_list
from xt_resources.errors import UsageError, XtError


class MatchPlot(Request):
    match: MatchArgument
    season: SeasonOption = None


@kind(MatchPlot)
def timeline(database: Database, asked: MatchPlot) -> Drawing:
    """A match's cumulative xT and xG, with goals and dismissals."""
    match_id, notices = find_match(database, as_list(asked.match), asked.season)
    answer = read_momentum(database, match_id)
    from xt_assets.plots.pictures.match import timeline

    return Drawing(lambda: timeline(database, answer), notices)


@kind(MatchPlot)
def momentum(database: Database, asked: MatchPlot) -> Drawing:
    """Who was on top in a match, minute by minute."""
    match_id, notices = find_match(database, as_list(asked.match), asked.season)
    answer = read_momentum(database, match_id)
    if not answer.rows.rows:
        raise XtError("That match has no xT, so it has no momentum. See xt status.")
    from xt_assets.plots.pictures.momentum import momentum

    return Drawing(lambda: momentum(database, answer), notices)


def _match_named(database: Database, words: list[str], season: str | None) -> FoundMatch | None:
    """Find the match that the words name. Return None if they could name a player or a team instead."""
    typed = " ".join(words).strip()
    is_surely_one = re.search(r"^\S*\d\S*$|\s(vs?\.?|versus|[-\u2013])\s", typed, re.IGNORECASE)
    try:
        found = find_match(database, words, season)
    except UsageError:
        if is_surely_one:
            raise
        return None
    with suppress(UsageError):
        if not is_surely_one and find_team(database, typed) is not None:  # Inter Milan.
            return found._replace(
                notes=[*found.notes, f"This is a match. For a season, give --team {typed!r}."]
            )
    return found


class ShotsPlot(PhaseRequest):
    match: Annotated[
        Words | None,
        Option(
            "A match (its id, or HOME v AWAY), a player or a team.", metavar="[NAME]...", is_argument=True
        ),
    ] = None
    season: SeasonOption = None
    player: PlayerOption = None
    team: TeamOption = None
    league: LeagueOption = None
    against: Annotated[bool, Option("Those that a team conceded or a keeper faced.")] = False


@kind(ShotsPlot)
def shots(database: Database, asked: ShotsPlot) -> Drawing:
    """A shot map: of a match, or of a player's or a team's season."""
    words, against = as_list(asked.match), asked.against
    is_narrowed = asked.player is not None or asked.team is not None
    if not (words or is_narrowed):
        raise UsageError("Name a match, a player or a team, as in xt plot shots Liverpool v Chelsea.")
    found = _match_named(database, words, asked.season) if words else None
    match_id, notices = found or (None, ())
    if match_id is not None and not is_narrowed:
        if against:
            raise UsageError("A match's map has both teams' shots. Leave out --against, or add --team.")
        moments = read_momentum(database, match_id, find_phase(database, match_id, asked))
        from xt_assets.plots.pictures.shots import of_a_match

        return Drawing(lambda: of_a_match(moments), notices)
    who, name = player_or_team(database, None if found else words, asked.player, asked.team)
    subject = find_subject(database, who, name, asked.league, asked.season, match_id)
    subject = in_phase(database, subject, match_id, asked)
    answer = season_shots(database, subject, against)
    if not answer.rows.rows and not against and subject.kind == "player":  # A goalkeeper, perhaps.
        answer = season_shots(database, subject, True)
        against = bool(answer.rows.rows)
    if not answer.rows.rows:
        raise XtError(f"{subject.name} {'faced' if against else 'took'} no shots in {subject.when}.")
    from xt_assets.plots.pictures.shots import of_a_season

    return Drawing(lambda: of_a_season(subject, answer, against), notices)


class ChainPlot(Request):
    match: MatchArgument
    goal: Annotated[int | None, Option("The move for this goal, counting from 1.", (1, MOST))] = None
    team: TeamOption = None
    possession: Annotated[int | None, Option("By its possession_no.", (1, MOST))] = None
    season: SeasonOption = None


@kind(ChainPlot)
def chain(database: Database, asked: ChainPlot) -> Drawing:
    """A possession, with each action's xT. Default: the match's best, as in xt match."""
    possession = asked.possession
    if possession is not None and (asked.goal is not None or asked.team is not None):
        raise UsageError("--possession names one chain, so leave out --goal and --team.")
    match_id, notices = find_match(database, as_list(asked.match), asked.season)
    if possession is None:
        team_id = (
            None if asked.team is None else find_subject(database, "team", asked.team, match_id=match_id).id
        )
        possession = chains.find_possession(database, match_id, asked.goal, team_id)
    answer = chains.chain(database, match_id, possession)
    from xt_assets.plots.pictures.chain import possession_chain

    return Drawing(lambda: possession_chain(database, answer), notices)
