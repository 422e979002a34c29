"""Pressing, playing under pressure, and passing through the opponents' lines. Few providers record these."""

from functools import partial

from xt_resources.ratings.rating import Rating, count, not_recorded, share

# What each is counted from. A season may have that for only some of its matches.
_PRESSED, _FRAMES = "which actions were under pressure", "where the players stood"
_IN_VIEW = "Only matches with 360 frames count, and only opponents in view."

_pressing = partial(count, family="Defending", unit="pressures", skips_matches=True)
_pressed = partial(count, family="Passing", unit="passes", needs=_PRESSED, skips_matches=True)
_from_frames = partial(count, needs=_FRAMES, caution=_IN_VIEW, skips_matches=True)

RATINGS = (
    _pressing("pressures", "Pressures", "Closing down the opponent on the ball."),
    _pressing(
        "counterpressures",
        "Counter pressures",
        "Pressures within five seconds of the team losing the ball in open play.",
    ),
    _pressing(
        "pressure_regains",
        "Pressure regains",
        "Pressures after which the team had the ball within five seconds.",
    ),
    _pressed("pressed_passes", "Passes under pressure", "Passes tried while being pressed."),
    _pressed(
        "pressed_passes_completed",
        "Completed under pressure",
        "Passes under pressure that reached a team-mate.",
    ),
    share(
        "pressed_pass_completion",
        "Completion under pressure",
        "Passing",
        "pressed_passes_completed",
        "pressed_passes",
        "passes under pressure",
        30,
        _PRESSED,
    ),
    Rating(
        "pressed_xt",
        "xT under pressure",
        "The part of `xt` from moves made while being pressed.",
        "Passing",
        "counts",
        why_empty=not_recorded(_PRESSED),
        skips_matches=True,
    ),
    _from_frames(
        "line_breaking_passes",
        "Line-breaking passes",
        "Completed open-play passes that go 10% nearer to goal, through a line of opponents or behind the last.",
        "Passing",
        "passes",
    ),
    _from_frames(
        "opponents_taken_out",
        "Opponents taken out",
        "Outfield opponents whom completed open-play passes left behind the ball, crosses aside.",
        "Passing",
        "opponents",
    ),
    _from_frames(
        "line_breaks_received",
        "Line breaks received",
        "Line-breaking passes received.",
        "Receiving",
        "passes",
    ),
    _from_frames(
        "received_between_lines",
        "Received between lines",
        "Forward passes received in the opponents' half, inside their block, with a line behind and a line to beat.",
        "Receiving",
        "passes",
    ),
)
