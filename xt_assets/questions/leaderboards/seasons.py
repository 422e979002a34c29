"""Every league-season held, of every source: how much of it, and what it takes to be ranked there."""

from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held, held_of_contexg
from xt_assets.questions.queries import read
from xt_assets.questions.teams.team_ranking import fewest_matches
from xt_assets.questions.words import covered, league_name


def seasons_held(database: Database) -> list[dict[str, Any]]:
    """Leagues before tournaments, and the latest first."""
    sql = f"from ({read('seasons_held')}) order by is_tournament, season desc, league, has_events desc"
    seasons = database.query(sql).records()
    others = {(each["source"], each["season"]) for each in seasons if not each["has_events"]}
    leagues = sorted({each["league"] for each in seasons})
    used = [
        *held(database),
        *(each for other in others for each in held_of_contexg(database, *other, leagues)),
    ]
    by_key = {(each.league, each.season, each.credit): each for each in used}
    for each in seasons:
        own = by_key.get((each["league"], each["season"], each["credit"]))
        each |= {
            "league_name": league_name(each["league"]),
            "min_matches": fewest_matches(each.pop("most_matches")),
            "covers": covered([own] if own else []),
            "is_whole": own is None or own.is_whole,
        }
    return seasons
