"""What a completed open-play pass does to the opponents' shape, judged from where they stood as it was played."""

import numpy as np
import polars as pl

from xt_assets.stages.pressure.frames import Places, place, players
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# A line-breaking pass ends this share nearer the goal, which leaves out a switch of play that only skirts a line.
NEARER_BY = 0.1
# Degrees from straight ahead. A squarer pass runs along a line more than through it.
WIDEST_ANGLE = 55.0
# Metres upfield. A shorter pass only slips by a player or two.
LEAST_GAINED = 8.0
# Short of here, a ball past everyone in view may have passed only the forwards, with the defence out of the picture.
FINAL_THIRD = 70.0
# Metres from a touchline. A ball that ends there has gone round the defence, and is not yet behind it.
WING = 9.0
# Two opponents are in a line if they are about level, and side by side with a gap that they could hope to cover.
LEVEL_WITHIN, NARROWEST_GAP, WIDEST_GAP = 4.0, 3.0, 15.0
# Places from a broadcast are a metre or two out, so the ball must end this far past a player to be clear of them.
CLEAR_BY = 2.0
# The lines that a player receives between are no further away than this, in front and behind.
LINE_WITHIN = 15.0


def _to_goal(at: Places) -> np.ndarray:
    return np.asarray(np.hypot(PITCH_LENGTH - at.x, PITCH_WIDTH / 2 - at.y))[:, 0]


def _breaks_a_line(start: Places, end: Places, opponents: Places) -> np.ndarray:
    """The ball starts in front of two opponents in a line, and passes between them or goes in behind the defence."""
    x, y = opponents
    along, across = end.x - start.x, end.y - start.y
    is_passed = (x > start.x + CLEAR_BY / 2) & (x < end.x - CLEAR_BY)
    with np.errstate(divide="ignore", invalid="ignore"):
        ball_y = start.y + across * (x - start.x) / along
    # For each pass, every pair of opponents, with the second to the left of the first.
    gap, stagger = y[:, None, :] - y[:, :, None], np.abs(x[:, None, :] - x[:, :, None])
    in_line = (stagger <= np.minimum(LEVEL_WITHIN, gap)) & (gap >= NARROWEST_GAP) & (gap <= WIDEST_GAP)
    in_line &= is_passed[:, :, None] & is_passed[:, None, :]
    between = (in_line & (y < ball_y)[:, :, None] & (y > ball_y)[:, None, :]).any(axis=(1, 2))
    is_past_all = ~(x > end.x - CLEAR_BY).any(axis=1) & (end.x[:, 0] > FINAL_THIRD)
    is_past_all &= np.minimum(end.y, PITCH_WIDTH - end.y)[:, 0] > WING
    is_forward = ((np.degrees(np.arctan2(np.abs(across), along)) <= WIDEST_ANGLE) & (along >= LEAST_GAINED))[
        :, 0
    ]
    is_nearer = _to_goal(end) <= (1 - NEARER_BY) * _to_goal(start)
    return np.asarray(is_nearer & is_forward & (between | (is_past_all & in_line.any(axis=(1, 2)))))


def _is_between_lines(start: Places, end: Places, opponents: Places) -> np.ndarray:
    """The ball goes forward into their half and inside their block, with two opponents behind it and three to beat."""
    past = end.x - opponents.x
    behind, ahead = ((way * past >= CLEAR_BY) & (way * past <= LINE_WITHIN) for way in (1, -1))
    is_inside = (ahead & (opponents.y < end.y)).any(axis=1) & (ahead & (opponents.y > end.y)).any(axis=1)
    is_upfield = ((end.x > PITCH_LENGTH / 2) & (end.x > start.x))[:, 0]
    return np.asarray(is_upfield & is_inside & (behind.sum(axis=1) >= 2) & (ahead.sum(axis=1) >= 3))


def pass_lines(passes: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `pass_lines`. A cross goes round the lines, so it counts for none of this."""
    passes = passes.filter("is_open_play")
    start, end, opponents = place(passes, "start"), place(passes, "end"), players(passes, "opponents")
    counts = (passes["success"] & ~passes["is_cross"]).to_numpy()
    is_to_feet = passes["pass_height"].ne_missing("high").to_numpy()
    return passes.select("match_id", "action_no").with_columns(
        is_line_breaking=counts & _breaks_a_line(start, end, opponents),
        opponents_taken_out=counts * ((opponents.x > start.x) & (opponents.x < end.x)).sum(axis=1),
        is_between_lines=counts & is_to_feet & _is_between_lines(start, end, opponents),
    )
