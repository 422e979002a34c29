"""Views in the published database, which spare a user's query its usual joins."""

from typing import NamedTuple

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.schema import Table


class View(NamedTuple):
    name: str
    description: str
    query: str
    # What each column means, beside those that it takes from this table.
    of_table: Table
    more_columns: dict[str, str]


VIEWS = (
    View(
        "named_actions",
        "A view of `actions` with every column of it, and the `kickoff`, `team`, `opponent`, `player` and `receiver`.",
        """
        select
            actions.*,
            kickoff,
            if(is_home, home_team, away_team) as team,
            if(is_home, away_team, home_team) as opponent,
            actor.player,
            target.player as receiver
        from actions
        inner join matches using (league, season, match_id)
        left join appearances as actor on actor.match_id = actions.match_id and actor.player_id = actions.player_id
        left join appearances as target on target.match_id = actions.match_id and target.player_id = receiver_id
        """,
        ACTIONS,
        {
            "kickoff": "When the match began.",
            "team": "The name of the acting team.",
            "opponent": "The name of the other team.",
            "player": "The name of the player.",
            "receiver": "The name of the player who received the pass.",
        },
    ),
)
