"""The kinds that draw a team, or either a team or a player."""

from dataclasses import astuple
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import (
    MatchOption,
    NameArgument,
    PlayerOption,
    TeamOption,
    in_match_or_season,
    player_or_team,
)
from xt_assets.questions.charts.teams import ROLLING_MATCHES, rolling_xg, set_piece_shots
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.phases import PhaseRequest
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches.network import network as read_network
from xt_assets.questions.models import scores
from xt_assets.questions.players import moves
from xt_assets.questions.players.touches import touch_map
from xt_assets.questions.request import (
    MOST,
    LeagueOption,
    Name,
    Option,
    Request,
    SeasonOption,
)
from xt_assets.questions.teams.team import TeamRequest, team_by_match
from xt_assets.questions.teams.threat_map import threat_map as read_threat
from xt_resources.errors import UsageError, XtError


class TeamPlot(PhaseRequest):
    team: NameArgument
    match: MatchOption = None
    league: LeagueOption = None
    season: SeasonOption = None


@kind(TeamPlot)
def network(database: Database, asked: TeamPlot) -> Drawing:
    """A team's passing network with xT, in a season or a match."""
    subject, notices = in_match_or_season(
        database, "team", asked.team, asked.match, asked.league, asked.season, asked
    )
    answer = read_network(database, subject)
    from xt_assets.plots.pictures.network import passing_network

    return Drawing(lambda: passing_network(database, subject, answer), notices)


class PassingPlot(Request):
    team: TeamOption = None
    player: PlayerOption = None
    league: LeagueOption = None
    season: SeasonOption = None
    held_out: Annotated[bool, Option("The model's error on later matches instead.")] = False


@kind(PassingPlot)
def passing(database: Database, asked: PassingPlot) -> Drawing:
    """Passes completed against those expected, by zone."""
    team, player, league, season, held_out = astuple(asked)
    if sum((team is not None, player is not None, held_out)) > 1 or (held_out and (league or season)):
        raise UsageError("Give one of --team, --player and --held-out, which covers all leagues and seasons.")
    club = None if team is None else find_subject(database, "team", team, league, season)
    passer = None if player is None else find_subject(database, "player", player, league, season)
    if held_out:
        errors = scores.passing_error(database)
        from xt_assets.plots.pictures import passing

        return Drawing(lambda: passing.held_out(errors))
    answer = moves.passing_by_zone(database, league, season, club, passer)
    from xt_assets.plots.pictures import passing

    return Drawing(lambda: passing.against_expectation(answer))


class ThreatPlot(TeamPlot):
    last: Annotated[int | None, Option("Only its last N matches.", (1, MOST), metavar="N")] = None


@kind(ThreatPlot)
def threat(database: Database, asked: ThreatPlot) -> Drawing:
    """Where a team creates and concedes threat, against the league."""
    subject, notices = in_match_or_season(
        database, "team", asked.team, asked.match, asked.league, asked.season, asked
    )
    answer = read_threat(database, subject, asked.last)
    from xt_assets.plots.pictures.threat import threat_map

    return Drawing(lambda: threat_map(database, subject, answer), notices)


class PlayerOrTeamPlot(Request):
    name: Annotated[Name | None, Option("A player or a team.", is_argument=True)] = None
    player: PlayerOption = None
    team: TeamOption = None
    match: MatchOption = None
    league: LeagueOption = None
    season: SeasonOption = None


class HeatmapPlot(PlayerOrTeamPlot, PhaseRequest):
    pass


@kind(HeatmapPlot)
def heatmap(database: Database, asked: HeatmapPlot) -> Drawing:
    """Where a player or a team has the ball, in a season or a match."""
    who, name = player_or_team(database, asked.name, asked.player, asked.team)
    subject, notices = in_match_or_season(database, who, name, asked.match, asked.league, asked.season, asked)
    answer = touch_map(database, subject)
    from xt_assets.plots.pictures.heatmap import heatmap

    return Drawing(lambda: heatmap(subject, answer), notices)


class TeamSeasonPlot(Request):
    team: NameArgument
    league: LeagueOption = None
    season: SeasonOption = None


class RollingPlot(TeamSeasonPlot):
    window: Annotated[int, Option("How many matches each average has.", (1, 40), metavar="N")] = (
        ROLLING_MATCHES
    )


@kind(RollingPlot)
def rolling(database: Database, asked: RollingPlot) -> Drawing:
    """A team's xG for and against, as a rolling average through its season."""
    report = team_by_match(database, TeamRequest(asked.team, asked.league, asked.season))
    averages = rolling_xg(report.records("matches"), asked.window)
    if len(averages.rows) < 2:
        raise XtError(
            f"{report.team} needs more than {asked.window} matches with xG. Try a smaller --window."
        )
    from xt_assets.plots.pictures import team_season

    return Drawing(lambda: team_season.rolling(report, averages, asked.window))


@kind(TeamSeasonPlot)
def set_pieces(database: Database, asked: TeamSeasonPlot) -> Drawing:
    """A map of a team's shots from set pieces, and of those against it."""
    report = team_by_match(database, TeamRequest(asked.team, asked.league, asked.season))
    season, ids = report.season, {match["match_id"] for match in report.records("matches")}
    shots = set_piece_shots(database, season.league, season.season, season.source)
    if not (own := shots.where(lambda shot: shot["match_id"] in ids)).rows:
        raise XtError(f"Your data has no shot from a set piece in the matches of {report.team}.")
    from xt_assets.plots.pictures import team_season

    return Drawing(lambda: team_season.set_pieces(report, own.frame()))
