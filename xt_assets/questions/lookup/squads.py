"""Whom a surname could be taken for."""

from collections.abc import Sequence

from xt_assets.questions.database import Database

_PLAYERS = """
with played as (
    select distinct matches.match_id, player_id, player
    from matches
    inner join appearances using (league, season)
    where list_contains($ids::bigint[], matches.match_id) and team_id in (home_team_id, away_team_id)
)

select match_id, list(player order by player) from played where player is not null group by match_id
"""


def squads(database: Database, match_ids: Sequence[int]) -> dict[int, list[str]]:
    """By match: all who played for either team that season."""
    found = dict(database.query(_PLAYERS, {"ids": list(match_ids)}).rows)
    return {each: found.get(each, []) for each in match_ids}
