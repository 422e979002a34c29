"""`xt player`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.names import find_player
from xt_assets.cli.options import Format, FormatOption, HomeOption, SeasonOption
from xt_assets.cli.output import notice, print_rows, printable
from xt_assets.cli.player_ranking import LISTED_AGES
from xt_assets.cli.queries import read, run
from xt_assets.cli.sections import for_reading
from xt_assets.questions.database import Database, open_database
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

# Below three matches' worth, a profile is mostly chance.
FEWEST_MINUTES = 270
Season = dict[str, Any]


def _heading(season: Season) -> str:
    age = f"{'age' if season['is_age_exact'] else 'listed age'} {season['age']}" if season["age"] else None
    about = ", ".join(filter(None, (season["position"], age, season["spells"])))
    return f"{season['season']} {season['league']}: {about}"


def _standing(season: Season, peers: int) -> str:
    if not season["is_qualified"]:
        return f"No percentiles, which need over {season['min_minutes']} minutes."
    return f"Percentiles among {peers} players of that position with over {season['min_minutes']} minutes."


def _print_profile(database: Database, seasons: list[Season], form: Format) -> None:
    profiles = [run(database, read("player_profile"), **season) for season in seasons]
    matrix_id = database.column("select matrix_id from player_profiles limit 1")[0]
    title = f"{seasons[-1]['player']} (id {seasons[-1]['player_id']}): matrix {matrix_id}, 90% intervals"
    if form is not Format.TABLE:
        rows = [row for profile in profiles for row in profile.rows]
        print_rows(profiles[0].columns, rows, form, title, database.credit())
        return
    print(printable(title))
    for season, profile in zip(seasons, profiles, strict=True):
        print(f"\n{printable(_heading(season))}")
        if not (records := profile.records()):
            continue
        note, columns = (
            _standing(season, records[0]["peers"]),
            ["metric", "value", "low", "high", "percentile"],
        )
        if previous := records[0]["previous_season"]:
            note += f" Change is from {previous}."
            columns += ["change", "exceeds_noise"]
        for record in records:
            record["percentile"] = record["percentile"] and int(record["percentile"])
            record["exceeds_noise"] = "yes" if record["exceeds_noise"] else ""
        print_rows(columns, [[record[name] for name in columns] for record in records], form, note)
    print(f"\n{printable(database.credit())}")


def _print_similar(
    database: Database, seasons: list[Season], league: str | None, limit: int, form: Format
) -> None:
    enough = [season for season in seasons if season["minutes"] >= FEWEST_MINUTES]
    if not enough:
        raise XtError(
            f"{seasons[-1]['player']} has too few minutes to compare: it takes {FEWEST_MINUTES} in one season."
        )
    season = max(
        enough, key=lambda each: (each["ranked_with"] == "leagues", each["is_qualified"], each["season"])
    )
    chosen = season | {"league": league, "limit": limit, "fewest": FEWEST_MINUTES}
    nearest = run(database, read("player_similar"), **chosen)
    title = f"Nearest profiles to {season['player']}, {_heading(season)}. Distance is in standard deviations."
    print_rows(*(for_reading(nearest) if form is Format.TABLE else nearest), form, title, database.credit())
    if not nearest.rows:
        notice("No other player there has enough minutes to compare.")
    elif not season["is_qualified"]:
        notice("The player has too few minutes to be ranked, so much of this profile is chance.")


def player(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="The name, part of it, or the id.")],
    similar: Annotated[bool, typer.Option("--similar", help="List the nearest profiles instead.")] = False,
    league: Annotated[
        str | None, typer.Option(help="Only this league. With --similar, the league to search.")
    ] = None,
    season: SeasonOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many similar players.")] = 10,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a player's ratings and percentiles, season by season."""
    with open_database(Home.locate(home)) as database:
        league = database.league(league)
        played_in = None if similar else league
        season = season and database.season(season, played_in)
        player_id = find_player(database, " ".join(words), played_in, season)
        seasons = run(
            database, read("player"), player_id=player_id, league=played_in, season=season
        ).records()
        if similar:
            _print_similar(database, seasons, league, limit, form)
        else:
            _print_profile(database, seasons, form)
    if any(each["is_age_exact"] is False for each in seasons):
        notice(LISTED_AGES)


def register(app: typer.Typer) -> None:
    app.command()(player)
