"""The kinds that draw a match."""

import re
from contextlib import suppress

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import listed, player_or_team
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import FoundMatch, find_match, find_team
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.lookup.subjects import Named, find_subject
from xt_assets.questions.matches import chain as chains
from xt_assets.questions.matches.momentum import momentum as read_momentum
from xt_assets.questions.matches.timeline import timeline as read_timeline
from xt_assets.questions.players.shots import season_shots
from xt_resources.errors import UsageError, XtError


@kind
def timeline(database: Database, match: Named, season: str | None = None) -> Drawing:
    """A match's cumulative xT and xG, with goals and dismissals."""
    match_id, notices = find_match(database, match, season)
    answer, players = read_timeline(database, match_id), squads(database, [match_id])[match_id]
    from xt_assets.plots.match import timeline

    return Drawing(lambda: timeline(database, answer, players), notices)


@kind
def momentum(database: Database, match: Named, season: str | None = None) -> Drawing:
    """Who was on top in a match, minute by minute."""
    match_id, notices = find_match(database, match, season)
    answer, players = read_momentum(database, match_id), squads(database, [match_id])[match_id]
    if not answer.rows.rows:
        raise XtError("That match has no xT, so it has no momentum. See xt status.")
    from xt_assets.plots.momentum import momentum

    return Drawing(lambda: momentum(database, answer, players), notices)


def _match_named(database: Database, name: Named, season: str | None) -> FoundMatch | None:
    """None if the words are no match's, and could be a player's or a team's."""
    typed = " ".join(listed(name)).strip()
    is_surely_one = re.search(r"^\S*\d\S*$|\s(vs?\.?|versus|[-\u2013])\s", typed, re.IGNORECASE)
    try:
        found = find_match(database, name, season)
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


@kind
def shots(
    database: Database,
    match: Named | None = None,
    season: str | None = None,
    player: str | int | None = None,
    team: str | int | None = None,
    league: str | None = None,
    against: bool = False,
) -> Drawing:
    """A shot map: of a match, or of a player's or a team's season."""
    is_narrowed = player is not None or team is not None
    if not (listed(match) or is_narrowed):
        raise UsageError("Name a match, a player or a team, as in xt plot shots Liverpool v Chelsea.")
    found = _match_named(database, match, season) if match is not None and listed(match) else None
    match_id, notices = found or (None, ())
    if match_id is not None and not is_narrowed:
        if against:
            raise UsageError("A match's map has both teams' shots. Leave out --against, or add --team.")
        moments, players = read_timeline(database, match_id), squads(database, [match_id])[match_id]
        from xt_assets.plots.shots import of_a_match

        return Drawing(lambda: of_a_match(moments, players), notices)
    subject = player_or_team(database, None if found else match, player, team, league, season, match_id)
    answer = season_shots(database, subject, against)
    if not answer.about["shots"] and not against and subject.kind == "player":  # A goalkeeper, perhaps.
        answer = season_shots(database, subject, True)
        against = bool(answer.about["shots"])
    if not answer.about["shots"]:
        raise XtError(f"{subject.name} {'faced' if against else 'took'} no shots in {subject.when}.")
    from xt_assets.plots.shots import of_a_season

    return Drawing(lambda: of_a_season(subject, answer, against), notices)


@kind
def chain(
    database: Database,
    match: Named,
    goal: int | None = None,
    team: str | int | None = None,
    possession: int | None = None,
    season: str | None = None,
) -> Drawing:
    """A possession, with each action's xT. Default: the match's best, as in xt match."""
    if possession is not None and (goal is not None or team is not None):
        raise UsageError("--possession names one chain, so leave out --goal and --team.")
    match_id, notices = find_match(database, match, season)
    if possession is None:
        team_id = None if team is None else find_subject(database, "team", team, match_id=match_id).id
        possession = chains.find_possession(database, match_id, goal, team_id)
    answer = chains.chain(database, match_id, possession)
    from xt_assets.plots.chain import possession_chain

    return Drawing(lambda: possession_chain(database, answer), notices)
