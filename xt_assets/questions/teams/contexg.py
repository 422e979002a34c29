"""A league's teams by contexG, against what their xG would lead one to expect."""

from dataclasses import dataclass
from statistics import StatisticsError, linear_regression

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.teams.team_ranking import TeamRanking, top_teams
from xt_resources.errors import UsageError


@dataclass(frozen=True)
class TeamsAgainstXg(TeamRanking):
    """It adds the league's trend of contexG on xG."""

    slope: float
    intercept: float


def against_xg(database: Database, league: str | None = None, season: str | None = None) -> TeamsAgainstXg:
    """Give the rows of `xt top --metric contexg`, with the league's trend.

    contexG spreads teams more or less widely than xG does, so a team is judged against that trend.
    """
    held = database.column("select distinct league from contexg_teams order by league")
    if league is None and len(held) > 1:
        raise UsageError(f"Name a league with --league: {', '.join(held)}.")
    answer = top_teams(database, TopRequest("contexg", league or held or None, season, limit=None))
    teams = answer.records()
    try:
        slope, intercept = linear_regression(
            *([team[name] for team in teams] for name in ("xg_difference", "value"))
        )
    except StatisticsError:  # All are level on xG.
        slope, intercept = 0.0, 0.0
    return TeamsAgainstXg(**vars(answer), slope=slope, intercept=intercept)
