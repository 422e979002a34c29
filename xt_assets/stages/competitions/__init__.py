"""A competition's shape: its stages, groups and rounds, and the rules of its table."""

# How the name of a tie-break begins, if it counts only the matches between the teams that are level.
BETWEEN = "head_to_head_"
# Teams that are still level, once their matches have parted them from others, start again among themselves.
AGAIN = "head_to_head_again"
