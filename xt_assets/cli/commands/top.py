"""`xt top`"""

from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.database import open_database
from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption
from xt_assets.cli.output import notice, print_rows
from xt_resources.errors import unknown
from xt_resources.home import Home
from xt_resources.text import slug

_IN_A_TABLE = ("rank", "player", "team", "league", "position", "minutes", "value", "low", "high")


def top(
    metric: Annotated[str, typer.Option(help="A rating, such as carry_xt_per90.")] = "xt_per90",
    league: LeagueOption = None,
    season: SeasonOption = None,
    min_minutes: Annotated[
        float | None, typer.Option(min=0, help="Rank players above this. Default: 900 of a whole season.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many rows.")] = 20,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a leaderboard, for the latest season unless you name one."""
    metric = slug(metric).replace("-", "_").replace("per_90", "per90")
    with open_database(Home.locate(home)) as database:
        league = database.league(league)
        season = database.season(season, league)
        metrics = database.column(
            "select distinct metric from player_metrics where season = $s", {"s": season}
        )
        if metric not in metrics:
            raise unknown("metric", metric, metrics)
        chosen = {
            "metric": metric,
            "league": league,
            "season": season,
            "min_minutes": min_minutes,
            "limit": limit,
        }
        ranking = database.query(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"), chosen)
        credit = database.credit()
    title = f"{metric}, {league or 'all leagues'} {season}"
    if records := ranking.records():
        title += (
            f": over {records[0]['min_minutes']:g} minutes, matrix {records[0]['matrix_id']}, 90% intervals"
        )
    else:
        notice("No player has enough minutes. Lower --min-minutes.")
    columns = _IN_A_TABLE if form is Format.TABLE else ranking.columns
    print_rows(columns, [[record[name] for name in columns] for record in records], form, title, credit)


def register(app: typer.Typer) -> None:
    app.command()(top)
