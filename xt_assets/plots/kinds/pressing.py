"""The kinds that draw pressure, and where the players stood."""

from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.teams import PlayerOrTeamPlot
from xt_assets.plots.kinds.typed import MatchArgument, in_match_or_season, player_or_team
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match
from xt_assets.questions.pressure import maps
from xt_assets.questions.pressure.freeze_frames import framed_action
from xt_assets.questions.request import MOST, Option, Request, SeasonOption, as_list
from xt_resources.errors import UsageError


class FramePlot(Request):
    match: MatchArgument
    goal: Annotated[int | None, Option("This goal, counting from 1.", (1, MOST))] = None
    action: Annotated[int | None, Option("A shot, pass, carry or take-on, by its action_no.", (1, MOST))] = (
        None
    )
    season: SeasonOption = None


@kind(FramePlot)
def frame(database: Database, asked: FramePlot) -> Drawing:
    """A shot or a pass with the players around it. Default: the match's best chance."""
    if asked.goal is not None and asked.action is not None:
        raise UsageError("Give --goal or --action, and not both.")
    match_id, notices = find_match(database, as_list(asked.match), asked.season)
    answer = framed_action(database, match_id, asked.goal, asked.action)
    from xt_assets.plots.pictures.freeze_frame import freeze_frame

    return Drawing(lambda: freeze_frame(answer), notices)


@kind(PlayerOrTeamPlot)
def pressure(database: Database, asked: PlayerOrTeamPlot) -> Drawing:
    """Where a player or a team presses, in a season or a match."""
    who, name = player_or_team(database, asked.name, asked.player, asked.team)
    subject, notices = in_match_or_season(database, who, name, asked.match, asked.league, asked.season)
    answer = maps.pressure_map(database, subject)
    from xt_assets.plots.pictures.pressing import pressure_map

    return Drawing(lambda: pressure_map(subject, answer), notices)


@kind(PlayerOrTeamPlot)
def line_breaks(database: Database, asked: PlayerOrTeamPlot) -> Drawing:
    """A player's or a team's line-breaking passes, in a season or a match."""
    who, name = player_or_team(database, asked.name, asked.player, asked.team)
    subject, notices = in_match_or_season(database, who, name, asked.match, asked.league, asked.season)
    answer = maps.line_breaks(database, subject)
    from xt_assets.plots.pictures.pressing import line_breaks

    return Drawing(lambda: line_breaks(subject, answer), notices)
