"""`xt top`"""

from datetime import datetime
from typing import Annotated, Any

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption
from xt_assets.cli.player_ranking import Ranking, rank_players
from xt_assets.cli.positions import find_position
from xt_assets.cli.team_ranking import rank_teams
from xt_assets.questions.database import open_database
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home
from xt_resources.text import slug

# None that could put either the day or the month first.
_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y"]


def _day(*names: str, help: str) -> Any:
    return typer.Option(*names, formats=_DATES, metavar="YYYY-MM-DD", help=help)


def _age(help: str) -> Any:
    return typer.Option(min=1, max=100, metavar="AGE", help=help)


def top(
    metric: Annotated[
        str, typer.Option(help="A rating, such as carry_xt_per90, or contexg for teams.")
    ] = "xt_per90",
    league: LeagueOption = None,
    season: SeasonOption = None,
    min_minutes: Annotated[
        float | None, typer.Option(min=0, help="Rank players above this. Default: 900 of a whole season.")
    ] = None,
    position: Annotated[str | None, typer.Option(help="Such as winger, left-back or striker.")] = None,
    team: Annotated[str | None, typer.Option(help="Only those who played for this team.")] = None,
    under: Annotated[int | None, _age("Younger than this at their last match of the season.")] = None,
    max_age: Annotated[int | None, _age("This age or younger.")] = None,
    min_age: Annotated[int | None, _age("This age or older.")] = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, metavar="N", help="Rate each team's last N matches.")
    ] = None,
    start: Annotated[datetime | None, _day("--from", "--since", help="Rate matches from this day.")] = None,
    end: Annotated[datetime | None, _day("--to", "--until", help="Rate matches up to this day.")] = None,
    change: Annotated[bool, typer.Option("--change", help="Rank by change since the season before.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many rows.")] = 20,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a leaderboard, for the latest season unless you name one."""
    metric = slug(metric).replace("-", "_").replace("per_90", "per90")
    if metric.startswith("contexg"):
        if any((min_minutes, position, team, under, max_age, min_age, last, start, end, change)):
            raise UsageError(
                "contexG ranks teams' whole seasons, and is filtered only by --league and --season."
            )
        rank_teams(Home.locate(home), metric, league, season, limit, form)
        return
    if start and end and start > end:
        raise UsageError("--from is later than --to. Swap them.")
    asked = Ranking(
        metric=metric,
        league=league,
        season=season,
        min_minutes=min_minutes,
        position=None if position is None else find_position(position),
        team=team,
        min_age=min_age,
        max_age=min((age for age in (max_age, under and under - 1) if age is not None), default=None),
        last=last,
        start=start.date() if start else None,
        end=end.date() if end else None,
        by_change=change,
        limit=limit,
    )
    if change and asked.by_form:
        raise UsageError("--change compares whole seasons. Leave out --last, --from and --to.")
    with open_database(Home.locate(home)) as database:
        rank_players(database, asked, form)


def register(app: typer.Typer) -> None:
    app.command()(top)
