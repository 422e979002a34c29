"""The counts: how often a player did something."""

from dataclasses import replace
from functools import partial

from xt_resources.ratings.rating import Rating, count

PROGRESSIVE_SHARE = 0.25  # Of a pass's distance from goal.
PROGRESSIVE_METRES = 10.0  # Of a carry.
# The counts that have a possession-adjusted form, and its name.
ADJUSTED = {name: f"padj_{name}" for name in ("tackles", "interceptions", "recoveries", "blocks")}

_count = partial(Rating, tally="counts", decimals=2, is_count=True)
_upfield = partial(_count, family="Moving the ball upfield")
_defending = partial(count, family="Defending")


def _adjusted(plain: Rating) -> Rating:
    return replace(
        plain,
        name=ADJUSTED[plain.name],
        label=f"Possession-adjusted {plain.label.lower()}",
        meaning=f"{plain.label}, scaled to half of the touches, by as much as they follow possession that season.",
        total_decimals=1,
        is_count=False,
    )


_DEFENDING = (
    _defending("tackles", "Tackles", "Taking the ball off an opponent, whichever team has it next."),
    _defending("interceptions", "Interceptions", "Cutting out an opponent's pass."),
    _defending("recoveries", "Recoveries", "Taking control of a loose ball."),
    _defending("blocks", "Blocks", "Shots and passes blocked, saves aside."),
    _defending(
        "aerials_won", "Aerial duels won", "Duels in the air won, at either end.", unit="aerial duels"
    ),
    _defending(
        "aerial_duels", "Aerial duels", "Duels in the air contested, won or not.", unit="aerial duels"
    ),
)

RATINGS = (
    _count(
        "key_passes",
        "Key passes",
        "Shots that the player set up, assists and set pieces included.",
        "Creating chances",
        unit="passes",
    ),
    _upfield(
        "progressive_passes",
        "Progressive passes",
        "Completed open-play passes, from outside the team's own third, that take the ball at least "
        f"{PROGRESSIVE_SHARE:.0%} closer to the goal.",
        unit="passes",
    ),
    _upfield(
        "progressive_carries",
        "Progressive carries",
        f"Open-play runs with the ball that take it at least {PROGRESSIVE_METRES:g} m closer to the goal and end "
        "in the opponent's half. A run past an opponent is one carry.",
        unit="carries",
    ),
    _upfield(
        "final_third_entries",
        "Entries into the final third",
        "Completed open-play passes and carries from outside the final third into it.",
        unit="entries",
    ),
    _upfield(
        "box_entries",
        "Entries into the box",
        "Completed open-play passes, crosses and carries from outside the penalty area into it.",
        unit="entries",
    ),
    *_DEFENDING,
    *(_adjusted(plain) for plain in _DEFENDING if plain.name in ADJUSTED),
)
