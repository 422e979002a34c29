"""The ratings of whoever was in goal."""

from functools import partial

from xt_resources.ratings.rating import Rating

_keepers = partial(Rating, family="Goalkeeping", tally="keeping", decimals=2, is_keepers_only=True)
_NO_TARGET = "these matches do not say which shots were on target"
_NO_MODEL = f"{_NO_TARGET}, or are too few to fit post-shot xG. See xt status"

RATINGS = (
    _keepers(
        "goals_prevented",
        "Goals prevented",
        "Post-shot xG faced less goals conceded, with penalties and without own goals.",
        decimals=3,
        why_empty=_NO_MODEL,
    ),
    _keepers(
        "psxg_faced",
        "Post-shot xG faced",
        "The goals that an average keeper would concede from the same shots on target.",
        why_empty=_NO_MODEL,
    ),
    _keepers(
        "goals_conceded",
        "Goals conceded",
        "Goals let in, with penalties and without own goals.",
        is_lower_better=True,
        is_count=True,
        caution="Those listed first conceded most. Own goals are left out.",
    ),
    _keepers(
        "saves",
        "Saves",
        "Shots on target that the keeper stopped.",
        unit="saves",
        is_count=True,
        why_empty=_NO_TARGET,
    ),
    _keepers(
        "claims",
        "Claims",
        "Crosses and high balls caught. Picking up a loose ball is not one.",
        unit="claims",
        is_count=True,
        why_empty="these matches record no claims",
    ),
    _keepers(
        "punches",
        "Punches",
        "Crosses and high balls punched away.",
        unit="punches",
        is_count=True,
        why_empty="these matches record no punches",
    ),
    _keepers(
        "sweeps",
        "Sweeps",
        "Rushing out to reach the ball before an attacker. Where the provider marks none, being first to an "
        "opponent's pass outside the box.",
        unit="sweeps",
        is_count=True,
    ),
)
