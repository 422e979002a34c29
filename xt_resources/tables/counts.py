"""Counts of what players and teams did, and the shares that came off."""

from xt_resources.ratings import SHARES, meanings
from xt_resources.ratings.everyday import PARTS
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables
from xt_resources.tables.schema import Column

_FOR_SHARES = (
    *(Column(name, "DOUBLE", meaning, nullable=True) for name, meaning in PARTS.items()),
    *(
        Column(each.name, "DOUBLE", f"`{each.successes}` over `{each.attempts}`, however few.", nullable=True)
        for each in SHARES
    ),
)
PLAYER_MATCH_COUNTS, PLAYER_COUNTS = player_tally_tables("counts", *_FOR_SHARES)
TEAM_MATCH_COUNTS, TEAM_COUNTS = team_tally_tables("counts", meanings("counts"), *_FOR_SHARES)
