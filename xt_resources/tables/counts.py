"""Counts of what players and teams did."""

from xt_resources.ratings import meanings
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables

PLAYER_MATCH_COUNTS, PLAYER_COUNTS = player_tally_tables("counts")
TEAM_MATCH_COUNTS, TEAM_COUNTS = team_tally_tables("counts", meanings("counts"))
