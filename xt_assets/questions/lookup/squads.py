"""Whom a surname could be taken for."""

from collections.abc import Sequence

from xt_assets.questions.database import Database

_PLAYERS = """
with debuts as (
    select league, season, team_id, player, min(kickoff) as debut
    from appearances inner join matches using (league, season, match_id)
    where (league, season) in (select (league, season) from matches where list_contains($ids::bigint[], match_id))
    group by all
),

played as (
    select match_id, player
    from matches
    inner join debuts using (league, season)
    where list_contains($ids::bigint[], match_id) and team_id in (home_team_id, away_team_id) and debut <= kickoff
)

select match_id, list(player order by player) from played where player is not null group by match_id
"""


def squads(database: Database, match_ids: Sequence[int]) -> dict[int, list[str]]:
    """Name, for each match, all who had played for either team by then that season. Later rounds change nothing."""
    found = dict(database.query(_PLAYERS, {"ids": list(match_ids)}).rows)
    return {each: found.get(each, []) for each in match_ids}
