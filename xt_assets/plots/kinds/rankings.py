"""The kinds that draw a league."""

from collections.abc import Sequence
from datetime import date

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.plots.kinds.typed import check_limit
from xt_assets.questions.competitions.rounds import one_round
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import Ranking, find_day
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.teams.contexg import against_xg
from xt_resources.errors import XtError


@kind
def leaderboard(
    database: Database,
    metric: str = "xt_per90",
    league: str | Sequence[str] | None = None,
    season: str | None = None,
    min_minutes: float | None = None,
    position: str | None = None,
    team: str | int | None = None,
    limit: int = 15,
    estimate: bool = False,
    under: int | None = None,
    min_age: int | None = None,
    max_age: int | None = None,
    last: int | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    change: bool = False,
    in_league: str | None = None,
) -> Drawing:
    """The ranking of xt top, with error bars. xT is split into passes, carries and take-ons."""
    check_limit(limit, 100)
    asked = Ranking(
        metric,
        league,
        season,
        min_minutes,
        position,
        team,
        under,
        min_age,
        max_age,
        last,
        find_day(since),
        find_day(until),
        change,
        limit,
        estimate,
        in_league,
    )
    answer = top(database, asked)
    if not answer.rows.rows:
        raise XtError(answer.caption.notes[0])
    from xt_assets.plots.leaderboard import of_players, of_teams, split

    parts = split(database, asked, answer)
    return Drawing(
        lambda: of_teams(answer) if "teams" in answer.sections else of_players(database, answer, parts)
    )


@kind
def contexg(database: Database, league: str | None = None, season: str | None = None) -> Drawing:
    """A league's teams by contexG against xG."""
    answer = against_xg(database, league, season)
    from xt_assets.plots.contexg import scatter

    return Drawing(lambda: scatter(answer))


@kind
def round(
    database: Database,
    number: int | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    metric: str | None = None,
    limit: int = 6,
) -> Drawing:
    """A round's results, scorers, xG and best players, as in xt round."""
    check_limit(limit, 30)
    answer = one_round(database, number, league, season, source, metric, limit)
    if not answer.rows.rows:
        raise XtError(f"{answer.about['name']} has no result here. Name another, or see xt round.")
    players = squads(database, [each["match_id"] for each in answer.records() if answer.about["has_events"]])
    from xt_assets.plots.round import one_round as draw

    return Drawing(lambda: draw(database, answer, players), answer.about["notes"])
