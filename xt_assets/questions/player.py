"""A player's ratings season by season, and the players with the nearest profiles."""

from typing import Any

from xt_assets.questions.answer import Answer, Caption, Held, Section
from xt_assets.questions.coverage import held
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.names import find_player
from xt_assets.questions.queries import read, run
from xt_assets.questions.top import LISTED_AGES
from xt_resources.errors import XtError
from xt_resources.ratings import RATINGS

# Below three matches' worth, a profile is mostly chance.
FEWEST_MINUTES = 270
Season = dict[str, Any]


def heading(season: Season) -> str:
    """For a record of the section `seasons`."""
    age = f"{'age' if season['is_age_exact'] else 'listed age'} {season['age']}" if season["age"] else None
    about = ", ".join(filter(None, (season["role"], age, season["spells"])))
    return f"{season['season']} {season['league']}: {about}"


def standing(season: Season) -> str:
    """Whom that season's percentiles are among."""
    bar = f"over {season['min_minutes']} minutes"
    if not season["is_qualified"]:
        return f"No percentiles, which need {bar}."
    peers = f"{season['peers']} {season['role']}{'s' * (season['peers'] != 1)}"
    return f"Percentiles among {peers} with {bar}. High is good."


def _seasons(database: Database, name: str | int, league: str | None, season: str | None) -> Rows:
    season = season and database.season(season, league)
    player_id = find_player(database, name, league, season)
    return run(database, read("player"), player_id=player_id, league=league, season=season)


def _ranked_together(database: Database, seasons: list[Season]) -> list[Held]:
    where = """(league, season) in (
        select (league, season) from coverage where list_contains(string_split($keys, ','), season || ranked_with)
    )"""
    return held(database, where, keys=",".join(each["season"] + each["ranked_with"] for each in seasons))


def _age_notes(seasons: list[Season]) -> list[str]:
    return [LISTED_AGES] * any(each["is_age_exact"] is False for each in seasons)


def player(
    database: Database, name: str | int, league: str | None = None, season: str | None = None
) -> Answer:
    """`profile` has a row for each season and per-90 metric, and `seasons` one for each season."""
    rows = _seasons(database, name, database.league(league), season)
    seasons = rows.records()
    latest = seasons[-1]
    profile = run(
        database,
        read("player_profile"),
        player_id=latest["player_id"],
        keys=",".join(each["season"] + each["ranked_with"] for each in seasons),
    )
    caption = Caption(
        f"{latest['player']} (id {latest['player_id']})",
        _ranked_together(database, seasons),
        matrix_id=next((record["matrix_id"] for record in profile.records()), None),
        has_intervals=True,
        notes=_age_notes(seasons),
    )
    sections = {"profile": Section("Ratings per 90 minutes", profile), "seasons": Section("Seasons", rows)}
    return Answer(caption, sections, {key: latest[key] for key in ("player_id", "player")})


def similar(
    database: Database,
    name: str | int,
    league: str | None = None,
    season: str | None = None,
    limit: int | None = 10,
) -> Answer:
    """`season` is the player's own, and `league` is where to search."""
    league = database.league(league)
    seasons = _seasons(database, name, None, season).records()
    enough = [each for each in seasons if each["minutes"] >= FEWEST_MINUTES]
    if not enough:
        raise XtError(
            f"{seasons[-1]['player']} has too few minutes to compare: it takes {FEWEST_MINUTES} in one season."
        )
    own = max(
        enough, key=lambda each: (each["ranked_with"] == "leagues", each["is_qualified"], each["season"])
    )
    style = ",".join(rating.per90 for rating in RATINGS if rating.is_style)
    chosen = own | {"league": league, "limit": limit, "fewest": FEWEST_MINUTES, "style": style}
    nearest = run(database, read("player_similar"), **chosen)
    notes = _age_notes([own])
    if not nearest.rows:
        notes.append("No other player there has enough minutes to compare.")
    elif not own["is_qualified"]:
        notes.append("The player has too few minutes to be ranked, so much of this profile is chance.")
    where = f"""(league, season) in (select (league, season) from ({read("nearest_seasons")}))
        and league = coalesce($league, league) or (league, season) = ($own_league, $season)"""
    caption = Caption(
        f"Nearest profiles, in standard deviations, to {own['player']} ({heading(own)})",
        held(database, where, **chosen, own_league=own["league"]),
        matrix_id=database.ranking_matrix(),
        notes=notes,
    )
    about = {key: own[key] for key in ("player_id", "player", "season")}
    return Answer(caption, {"players": Section("", nearest)}, about)
