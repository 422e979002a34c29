"""The kinds that draw a league."""

from dataclasses import field
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.questions.competitions.rounds import RoundRequest, one_round
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import Leaderboard, top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.request import (
    LeagueOption,
    Option,
    Request,
    SeasonOption,
)
from xt_assets.questions.teams.contexg import against_xg
from xt_resources.errors import XtError


class LeaderboardPlot(TopRequest):
    limit: Annotated[int, Option("How many rows.", (1, 100))] = 15


@kind(LeaderboardPlot)
def leaderboard(database: Database, asked: LeaderboardPlot) -> Drawing:
    """The ranking of xt top, with error bars. xT is split into passes, carries and take-ons."""
    answer = top(database, ranking := asked.to(TopRequest))
    if not answer.rows.rows:
        raise XtError(answer.caption.notes[0])
    from xt_assets.plots.pictures.leaderboard import of_players, of_teams, split

    if not isinstance(answer, Leaderboard):
        return Drawing(lambda: of_teams(answer))
    parts = split(database, ranking, answer)
    return Drawing(lambda: of_players(database, answer, parts))


class ContexgPlot(Request):
    league: LeagueOption = None
    season: SeasonOption = None


@kind(ContexgPlot)
def contexg(database: Database, asked: ContexgPlot) -> Drawing:
    """A league's teams by contexG against xG."""
    answer = against_xg(database, asked.league, asked.season)
    from xt_assets.plots.pictures.contexg import scatter

    return Drawing(lambda: scatter(answer))


class RoundPlot(RoundRequest):
    section: None = field(default=None, init=False)
    limit: Annotated[int, Option("How many players.", (1, 30))] = 6


@kind(RoundPlot)
def round(database: Database, asked: RoundPlot) -> Drawing:
    """A round's results, scorers, xG and best players, as in xt round."""
    answer = one_round(database, asked)
    if not answer.rows.rows:
        raise XtError(f"{answer.round.name} has no result here. Name another, or see xt round.")
    players = squads(database, [each["match_id"] for each in answer.records() if answer.of.has_events])
    from xt_assets.plots.pictures.round import one_round as draw

    return Drawing(lambda: draw(database, answer, players), answer.of.notes)
