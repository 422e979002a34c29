"""Goals added, and the six parts that add up to it."""

from functools import partial

from xt_resources.ratings.rating import Rating

_added = partial(Rating, family="Goals added", tally="goals_added")
_BY_ROLE = "Compare within a role: centre-backs stand where chances are conceded, so most are below 0."


WHOLE = _added(
    "goals_added",
    "Goals added",
    "How much every action changed the goals to come, for and against. The sum of its six parts.",
    caution=f"{_BY_ROLE} goals_added_above_role allows for that.",
    ranks_keepers_apart=True,
)
PARTS = (
    _added(
        "passing_added",
        "Passing added",
        "Goals added by passes and restarts, less the receivers' share and the balls lost.",
    ),
    _added(
        "carrying_added",
        "Carrying added",
        "Goals added by carries, take-ons and fouls won, less the times that the ball was lost.",
    ),
    _added(
        "receiving_added",
        "Receiving added",
        "The receiver's share of what passes gained, which is larger for a hard pass, and rebounds and second balls.",
    ),
    _added(
        "shooting_added",
        "Shooting added",
        "Shots' xG and what followed, less what the ball was worth before. Finishing is left out.",
    ),
    _added(
        "defending_added",
        "Defending added",
        "What the player stopped, less fouls and a share of what opponents gained in their part of the pitch.",
        caution=_BY_ROLE,
    ),
    _added(
        "goalkeeping_added",
        "Goalkeeping added",
        "Goals prevented, and what claims and sweeping stopped.",
        is_keepers_only=True,
    ),
)
ABOVE_ROLE = _added(
    "goals_added_above_role",
    "Goals added above role",
    "Goals added, less what the league's average player in the same role added in as many minutes that season.",
    ranks_keepers_apart=True,
)
FINISHING = _added(
    "finishing", "Finishing", "Goals less xG. It is mostly luck, and is no part of goals added."
)

RATINGS = (WHOLE, ABOVE_ROLE, *PARTS, FINISHING)
