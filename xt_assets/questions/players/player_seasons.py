"""A player's seasons, and which of them is meant."""

import re
from collections.abc import Sequence
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.lookup.names import find_player
from xt_assets.questions.queries import read, run
from xt_resources.competitions import find_season

# Below three matches' worth, a profile is mostly chance.
FEWEST_MINUTES = 270
# A condition in SQL, which takes `keys_of` the player's seasons.
ONE_PLAYER = "player_id = $player_id and list_contains(string_split($keys, ','), season || ranked_with)"
Season = dict[str, Any]  # A record of `player.sql`.


def split_season(typed: str | int) -> tuple[str, str | None]:
    """`Saka 2020-21`, `Saka (20/21)` and `saka@2020-21` are a name and a season."""
    parts = re.fullmatch(r"(.*[^\s@:,(])[\s@:,(]+(\d[\d/\u2013-]{3,8})\)?", text := str(typed).strip()[:200])
    return (parts[1], parts[2]) if parts and find_season(parts[2]) else (text, None)


def seasons_of(database: Database, name: str | int, league: str | None, season: str | None) -> Rows:
    """The earliest first. A season typed after the name comes before `season`."""
    name, own = split_season(name)
    season = own or season
    season = season and database.season(season, league)
    player_id = find_player(database, name, league, season)
    return run(database, read("player"), player_id=player_id, league=league, season=season)


def weight_of(season: Season) -> int:
    """How much it says about the player. Of those that say most, the latest is the main season."""
    is_long, is_league = season["minutes"] >= FEWEST_MINUTES, season["ranked_with"] == "leagues"
    return int(4 * is_long + 2 * is_league + season["is_qualified"])


def main_season(seasons: Sequence[Season]) -> Season:
    """The latest that says much about the player, with leagues before tournaments."""
    return max(seasons, key=lambda each: (weight_of(each), each["season"]))


def keys_of(seasons: Sequence[Season]) -> str:
    return ",".join(each["season"] + each["ranked_with"] for each in seasons)


def ranked_together(database: Database, seasons: Sequence[Season]) -> list[Held]:
    where = """(league, season) in (
        select (league, season) from coverage where list_contains(string_split($keys, ','), season || ranked_with)
    )"""
    return held(database, where, keys=keys_of(seasons))


def age_of(season: Season) -> str | None:
    return f"{'age' if season['is_age_exact'] else 'listed age'} {season['age']}" if season["age"] else None


def heading(season: Season) -> str:
    about = ", ".join(filter(None, (season["role"], age_of(season), season["spells"])))
    return f"{season['season']} {season['league']}: {about}"


def standing(season: Season) -> str:
    """Whom that season's percentiles are among."""
    bar = f"over {season['min_minutes']} minutes"
    if not season["is_qualified"]:
        return f"No percentiles, which need {bar}."
    peers = f"{season['peers']} {season['role']}{'s' * (season['peers'] != 1)}"
    return f"Percentiles among {peers} with {bar}. High is good."
