"""The kinds that draw a league."""

from dataclasses import field, replace
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.questions.charts.scatter import scatter as read_scatter
from xt_assets.questions.competitions import forecast as forecasts
from xt_assets.questions.competitions.league_table import TableRequest, league_table
from xt_assets.questions.competitions.rounds import RoundRequest, one_round
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import Leaderboard, top
from xt_assets.questions.lookup.ranking import PlayerFilters, TopRequest
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.request import (
    LeagueOption,
    Option,
    Request,
    SeasonOption,
    as_day,
)
from xt_assets.questions.teams.contexg import against_xg
from xt_resources.errors import XtError, unknown
from xt_resources.text import slug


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


class TablePlot(TableRequest):
    section: None = field(default=None, init=False)


@kind(TablePlot)
def table(database: Database, asked: TablePlot) -> Drawing:
    """The table of xt table, with expected points and form."""
    answer = league_table(database, asked)
    from xt_assets.plots.pictures import standings

    return Drawing(lambda: standings.table(answer, asked.venue and slug(asked.venue)))


class PointsPlot(TablePlot):
    venue: None = field(default=None, init=False)


@kind(PointsPlot)
def points(database: Database, asked: PointsPlot) -> Drawing:
    """Each team's points against its expected points."""
    answer = league_table(database, asked)
    from xt_assets.plots.pictures import standings

    return Drawing(lambda: standings.points(answer))


class ForecastPlot(forecasts.ForecastRequest):
    section: None = field(default=None, init=False)

    @property
    def day(self) -> str:
        return f"{as_day(self.until).day} {as_day(self.until):%B %Y}" if self.until else ""


@kind(ForecastPlot)
def forecast(database: Database, asked: ForecastPlot) -> Drawing:
    """Final points and the chances of the title, the top four and the drop, as in xt forecast."""
    answer = forecasts.forecast(database, asked)
    from xt_assets.plots.pictures import standings

    return Drawing(lambda: standings.forecast(answer, asked.day))


class RacePlot(ForecastPlot):
    chance: Annotated[str, Option("Which race.", metavar="title|top-four|relegation")] = "title"


@kind(RacePlot)
def race(database: Database, asked: RacePlot) -> Drawing:
    """How the chances of the title, the top four or the drop have moved, round by round."""
    if (chance := slug(asked.chance).replace("-", "_")) not in forecasts.RACES:
        raise unknown("chance", asked.chance, forecasts.RACES)
    answer = forecasts.forecast(database, replace(asked.to(forecasts.ForecastRequest), section="race"))
    from xt_assets.plots.pictures import standings

    return Drawing(lambda: standings.race(answer, chance, asked.day))


class _TwoRatings(Request):
    x: Annotated[str, Option("The rating across, such as xg_per90 or ppda.", is_argument=True)]
    y: Annotated[str, Option("The rating up.", is_argument=True)]


class ScatterPlot(PlayerFilters, _TwoRatings):
    limit: Annotated[int, Option("How many to name, of more than 24.", (1, 40))] = 12
    teams: Annotated[bool, Option("Teams, by figures that players have too.")] = False


@kind(ScatterPlot)
def scatter(database: Database, asked: ScatterPlot) -> Drawing:
    """Players or teams by any two ratings of xt top."""
    answer = read_scatter(database, asked.to(TopRequest), asked.x, asked.y)
    from xt_assets.plots.pictures.scatter import scatter

    return Drawing(lambda: scatter(answer, asked.limit))
