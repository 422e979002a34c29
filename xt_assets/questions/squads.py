"""Who played in a match."""

from collections.abc import Sequence

from xt_assets.questions.database import Database

_PLAYERS = """
select match_id, list(player order by player)
from appearances
where list_contains($ids::bigint[], match_id) and player is not null
group by match_id
"""


def squads(database: Database, match_ids: Sequence[int]) -> dict[int, list[str]]:
    """Both teams' names, by match, so that a surname is used only where it is one player's."""
    return {each: [] for each in match_ids} | dict(database.query(_PLAYERS, {"ids": list(match_ids)}).rows)
