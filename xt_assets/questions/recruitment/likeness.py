"""Who plays like a given player, by what matters in that player's role. The rule is in `likeness.sql`."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import LISTED_AGES
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.players.player_seasons import (
    FEWEST_MINUTES,
    Season,
    heading,
    main_season,
    seasons_of,
)
from xt_assets.questions.queries import read, render, run
from xt_resources.errors import XtError
from xt_resources.ratings.profiles import PROFILES

if TYPE_CHECKING:
    import polars as pl

_AKIN = "{{ akin_players() }}"
_LISTED = """
select $role as sought_role, season, ranked_with, player_id
from player_seasons
where (season, ranked_with) = ($listed, $listed_with) and (role = 'goalkeeper') = ($role = 'goalkeeper')
"""
_WITH_LATEST_TEAMS = """
select rank, player_id, player, latest_team, * exclude (sought_id, rank, player_id, player, latest_team, team_ids)
from ({{ player_similar() }})
inner join ({{ latest_teams() }}) using (player_id)
order by distance, player_id
"""


def season_to_match(seasons: list[Season]) -> Season:
    own = main_season(seasons)
    if own["minutes"] < FEWEST_MINUTES:
        raise XtError(
            f"{own['player']} has too few minutes to compare: it takes {FEWEST_MINUTES} in one season."
        )
    return own


def _likeness(roles: Iterable[str], estimated: bool) -> dict[str, Any]:
    """The parameters of `likeness.sql` that say how the players of these roles are compared."""
    profiles = {role: PROFILES[role] for role in roles}
    styles = [{"sought_role": role, "metric": name} for role, each in profiles.items() for name in each.style]
    akin = [{"sought_role": role, "role": name} for role, each in profiles.items() for name in each.akin]
    return {
        "styles": json.dumps(styles),
        "akin": json.dumps(akin),
        "metrics": ",".join({each["metric"] for each in styles}),
        "fewest": FEWEST_MINUTES,
        "estimated": estimated,
    }


def distances_from(
    database: Database, own: Season, season: str, ranked_with: str, estimated: bool
) -> dict[int, dict[str, Any]]:
    """The `distance`, `alike` and `unlike` of every other player of that season, in any role, by id."""
    chosen = own | _likeness([own["role"]], estimated) | {"listed": season, "listed_with": ranked_with}
    rows = run(database, read("likeness", candidates=_LISTED), **chosen, limit=None)
    return {row["player_id"]: row for row in rows.without("sought_id", "season").records()}


def seasons_searched(database: Database, season: str, ranked_with: str) -> list[tuple[str, str]]:
    """The league-seasons in which players like those of this season are sought."""
    chosen = {"season": season, "ranked_with": ranked_with, "fewest": FEWEST_MINUTES}
    return sorted(run(database, read("nearest_seasons"), **chosen).rows)


def everyones_nearest(database: Database, season: str, ranked_with: str, limit: int) -> "pl.DataFrame":
    """The rows of `similar` for every player of a season, who is the `sought_id`."""
    chosen = {"season": season, "ranked_with": ranked_with, "player_id": None, "league": None, "limit": limit}
    sql = f"{read('player_similar', candidates=_AKIN)} order by sought_id, distance, player_id"
    return database.frame(sql, chosen | _likeness(PROFILES, estimated=False))


def style_scales(database: Database, season: str, ranked_with: str, estimated: bool) -> "pl.DataFrame":
    """Give what the distances from this season's players are measured in, by their role and the rating."""
    chosen = {"season": season, "ranked_with": ranked_with} | _likeness(PROFILES, estimated)
    return database.frame(f"from ({read('style_scales')}) order by all", chosen)


def chance_notes(own: Season) -> list[str]:
    note = f"{own['player']} has too few minutes to be ranked, so much of this profile is chance."
    return [note] * (not own["is_qualified"])


def similar(database: Database, asked: PlayerRequest) -> Answer:
    """List the nearest profiles. The request's `season` is the player's own, and its `league` is where to search."""
    own = season_to_match(seasons_of(database, asked.name, None, asked.season).records())
    return nearest_to(database, own, database.league(asked.league), asked.limit)


def player_or_similar(database: Database, asked: PlayerRequest) -> Answer:
    return similar(database, asked) if asked.similar else player(database, asked)


def nearest_to(database: Database, own: Season, league: str | None, limit: int | None) -> Answer:
    chosen = own | _likeness([own["role"]], estimated=False) | {"league": league, "limit": limit}
    nearest = run(database, render(_WITH_LATEST_TEAMS, candidates=_AKIN), **chosen)
    notes = [LISTED_AGES] * (own["is_age_exact"] is False)
    notes += chance_notes(own) if nearest.rows else ["No other player there has enough minutes to compare."]
    where = f"""(league, season) in (select (league, season) from ({read("nearest_seasons")}))
        and league = coalesce($league, league) or (league, season) = ($own_league, $season)"""
    caption = Caption(
        f"Nearest profiles, in standard deviations, to {own['player']} ({heading(own)})",
        held(database, where, **chosen, own_league=own["league"]),
        matrix_id=database.ranking_matrix(),
        notes=notes,
    )
    return Answer(caption, {"players": Section("", nearest)})
