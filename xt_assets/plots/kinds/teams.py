"""The kinds that draw a team, or either a team or a player."""

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import one_match, player_or_team
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Named, find_subject
from xt_assets.questions.matches.network import network as read_network
from xt_assets.questions.models import scores
from xt_assets.questions.players import moves
from xt_assets.questions.players.touches import touch_map
from xt_assets.questions.teams.threat_map import threat_map as read_threat
from xt_resources.errors import UsageError, XtError


@kind
def network(
    database: Database,
    team: Named,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
) -> Drawing:
    """A team's passing network with xT, in a season or a match."""
    match_id, notices = one_match(database, match, season)
    subject = find_subject(database, "team", team, league, season, match_id)
    answer = read_network(database, subject)
    from xt_assets.plots.network import passing_network

    return Drawing(lambda: passing_network(database, subject, answer), notices)


@kind
def passing(
    database: Database,
    team: str | int | None = None,
    player: str | int | None = None,
    league: str | None = None,
    season: str | None = None,
    held_out: bool = False,
) -> Drawing:
    """Passes completed against those expected, by zone."""
    if sum((team is not None, player is not None, held_out)) > 1 or (held_out and (league or season)):
        raise UsageError("Give one of --team, --player and --held-out, which covers all leagues and seasons.")
    club = None if team is None else find_subject(database, "team", team, league, season)
    passer = None if player is None else find_subject(database, "player", player, league, season)
    answer = (
        scores.passing_error(database)
        if held_out
        else moves.passing_by_zone(database, league, season, club, passer)
    )
    from xt_assets.plots import passing

    return Drawing(lambda: (passing.held_out if held_out else passing.against_expectation)(answer))


@kind
def threat(
    database: Database,
    team: Named,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
    last: int | None = None,
) -> Drawing:
    """Where a team creates and concedes threat, against the league."""
    match_id, notices = one_match(database, match, season)
    subject = find_subject(database, "team", team, league, season, match_id)
    answer = read_threat(database, subject, last)
    from xt_assets.plots.threat import threat_map

    return Drawing(lambda: threat_map(database, subject, answer), notices)


@kind
def heatmap(
    database: Database,
    name: Named | None = None,
    player: str | int | None = None,
    team: str | int | None = None,
    match: Named | None = None,
    league: str | None = None,
    season: str | None = None,
) -> Drawing:
    """Where a player or a team has the ball, in a season or a match."""
    match_id, notices = one_match(database, match, season)
    subject = player_or_team(database, name, player, team, league, season, match_id)
    answer = touch_map(database, subject, along=63, across=41)
    if not answer.about["touches"]:
        raise XtError(f"{subject.name} had no touch in open play in {subject.when}.")
    from xt_assets.plots.heatmap import heatmap

    return Drawing(lambda: heatmap(subject, answer), notices)
