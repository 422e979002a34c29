"""The counts: how often a player did something."""

from dataclasses import replace
from functools import partial

from xt_resources.ratings.rating import Rating

PROGRESSIVE_SHARE = 0.25  # Of a pass's distance from goal.
PROGRESSIVE_METRES = 10.0  # Of a carry.
# The counts that have a possession-adjusted form, and its name.
ADJUSTED = {name: f"padj_{name}" for name in ("tackles", "interceptions", "recoveries", "blocks")}

_count = partial(Rating, tally="counts", decimals=2, is_count=True)
_upfield = partial(_count, family="Moving the ball upfield")


def _defending(name: str, label: str, meaning: str, unit: str = "") -> Rating:
    unit = unit or name
    why_empty = f"the provider of these matches does not record {unit}"
    return _count(name, label, meaning, "Defending", unit=unit, why_empty=why_empty)


def _adjusted(count: Rating) -> Rating:
    return replace(
        count,
        name=ADJUSTED[count.name],
        label=f"Possession-adjusted {count.label.lower()}",
        meaning=f"{count.label}, scaled to half of the touches, by as much as they follow possession that season.",
        total_decimals=1,
        is_count=False,
    )


_DEFENDING = (
    _defending("tackles", "Tackles", "Taking the ball off an opponent, whichever team has it next."),
    _defending("interceptions", "Interceptions", "Cutting out an opponent's pass."),
    _defending("recoveries", "Recoveries", "Taking control of a loose ball."),
    _defending("blocks", "Blocks", "Shots and passes blocked, saves aside."),
    _defending("aerials_won", "Aerial duels won", "Duels in the air won, at either end.", "aerial duels"),
    _defending("aerial_duels", "Aerial duels", "Duels in the air contested, won or not.", "aerial duels"),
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
    *(_adjusted(count) for count in _DEFENDING if count.name in ADJUSTED),
)
