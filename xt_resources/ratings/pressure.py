"""Pressing, playing under pressure, and passing through the opponents' lines. Few providers record these."""

from xt_resources.ratings.rating import Rating

# What each is counted from. A season may have that for only some of its matches.
_PRESSURES, _PRESSED, _FRAMES = "pressures", "which actions were under pressure", "where the players stood"


def _why_empty(needs: str) -> str:
    return f"the provider of these matches does not record {needs}"


def _count(name: str, label: str, meaning: str, family: str, unit: str, needs: str) -> Rating:
    return Rating(
        name,
        label,
        meaning,
        family,
        "counts",
        unit=unit,
        decimals=2,
        is_count=True,
        caution="Only matches with 360 frames count, and only opponents in view." if needs == _FRAMES else "",
        why_empty=_why_empty(needs),
        skips_matches=True,
    )


RATINGS = (
    _count(
        "pressures",
        "Pressures",
        "Closing down the opponent on the ball.",
        "Defending",
        "pressures",
        _PRESSURES,
    ),
    _count(
        "counterpressures",
        "Counter pressures",
        "Pressures within five seconds of the team losing the ball in open play.",
        "Defending",
        "pressures",
        _PRESSURES,
    ),
    _count(
        "pressure_regains",
        "Pressure regains",
        "Pressures after which the team had the ball within five seconds.",
        "Defending",
        "pressures",
        _PRESSURES,
    ),
    _count(
        "pressed_passes",
        "Passes under pressure",
        "Passes tried while being pressed.",
        "Passing",
        "passes",
        _PRESSED,
    ),
    _count(
        "pressed_passes_completed",
        "Completed under pressure",
        "Passes under pressure that reached a team-mate.",
        "Passing",
        "passes",
        _PRESSED,
    ),
    Rating(
        "pressed_pass_completion",
        "Completion under pressure",
        "The share of passes under pressure that came off, from 0 to 1.",
        "Passing",
        None,
        unit="share",
        successes="pressed_passes_completed",
        attempts="pressed_passes",
        min_attempts=30,
        caution="It takes 30 attempts to be ranked by it.",
        why_empty=_why_empty(_PRESSED),
    ),
    Rating(
        "pressed_xt",
        "xT under pressure",
        "The part of `xt` from moves made while being pressed.",
        "Passing",
        "counts",
        why_empty=_why_empty(_PRESSED),
        skips_matches=True,
    ),
    _count(
        "line_breaking_passes",
        "Line-breaking passes",
        "Completed open-play passes that go 10% nearer to goal, through a line of opponents or behind the last.",
        "Passing",
        "passes",
        _FRAMES,
    ),
    _count(
        "opponents_taken_out",
        "Opponents taken out",
        "Outfield opponents whom completed open-play passes left behind the ball, crosses aside.",
        "Passing",
        "opponents",
        _FRAMES,
    ),
    _count(
        "line_breaks_received",
        "Line breaks received",
        "Line-breaking passes received.",
        "Receiving",
        "passes",
        _FRAMES,
    ),
    _count(
        "received_between_lines",
        "Received between lines",
        "Forward passes received in the opponents' half, inside their block, with a line behind and a line to beat.",
        "Receiving",
        "passes",
        _FRAMES,
    ),
)
