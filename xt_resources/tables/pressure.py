"""Pressure on the ball, and where the players stood."""

from dataclasses import replace

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import EVENTS, MATCH_ID, PLAYER_ID, TEAM_ID
from xt_resources.tables.schema import Column, Table

EVENT_PRESSURES = Table(
    "event_pressures",
    "A player closing down the opponent on the ball, as the provider recorded it.",
    (
        MATCH_ID,
        Column("pressure_no", "INTEGER", "Rises through the match."),
        *EVENTS.pick("period", "seconds"),
        Column("duration", "DOUBLE", "How many seconds it lasted.", nullable=True),
        TEAM_ID,
        replace(PLAYER_ID, nullable=True),
        Column("x", "DOUBLE", "Metres from the pressing team's own goal line, up to 105.", nullable=True),
        Column("y", "DOUBLE", "Metres from its right touchline, up to 68.", nullable=True),
        Column("is_counterpress", "BOOLEAN", "Within five seconds of losing the ball in open play.", True),
    ),
    key=("match_id", "pressure_no"),
)
PRESSURES = Table(
    "pressures",
    "A player closing down the opponent on the ball. Empty where the provider does not record that.",
    (
        *EVENT_PRESSURES.columns,
        Column("goal_difference", "INTEGER", "The pressing team's goals less its opponent's.", nullable=True),
        Column("won_ball", "BOOLEAN", "The pressing team had the ball within five seconds of its start."),
    ),
    key=EVENT_PRESSURES.key,
    published=True,
)


def _points(name: str, what: str) -> tuple[Column, Column]:
    return (
        Column(f"{name}_x", "FLOAT[]", f"{what}, as `actions.start_x`.", nullable=True),
        Column(f"{name}_y", "FLOAT[]", f"Their places across the pitch, in the order of `{name}_x`.", True),
    )


_FRAME = (
    Column(
        "kind",
        "VARCHAR",
        "`camera` has whoever the broadcast showed. `shot` has those around a shot, placed by the provider.",
        values=("camera", "shot"),
    ),
    *_points("teammates", "The acting player's team-mates"),
    *_points("opponents", "The opponents other than their goalkeeper"),
    Column("keeper_x", "DOUBLE", "The opponents' goalkeeper, if in view.", nullable=True),
    Column("keeper_y", "DOUBLE", "That goalkeeper's place across the pitch.", nullable=True),
    *_points("visible", "The corners of what the camera saw, if known"),
)
EVENT_FRAMES = Table(
    "event_frames",
    "Where the players stood at an event.",
    (
        *EVENTS.pick(*EVENTS.key),
        *_FRAME,
        Column("actor_x", "DOUBLE", "Where the frame has the acting player.", nullable=True),
        Column("actor_y", "DOUBLE", "That player's place across the pitch.", nullable=True),
    ),
    key=EVENTS.key,
)
FREEZE_FRAMES = Table(
    "freeze_frames",
    "Where the players in view stood as an action began. The acting team attacks towards x = 105.",
    (*ACTIONS.pick(*ACTIONS.key), *_FRAME),
    key=ACTIONS.key,
    published=True,
)

PASS_LINES = ACTIONS.extension(
    "pass_lines",
    "What an open-play pass with a frame did to the opponents' shape. A failed one did nothing.",
    Column(
        "is_line_breaking", "BOOLEAN", "A pass through or behind a line of opponents. Null with no frame."
    ),
    Column("opponents_taken_out", "INTEGER", "Outfield opponents in view whom a pass left behind the ball."),
    Column("is_between_lines", "BOOLEAN", "A pass that was received between the opponents' lines."),
)

# What expected passing is told of a frame. None of it rests on how far the pass went.
SURROUNDINGS = {
    "nearest_opponent": "Metres to the nearest opponent.",
    "opponents_near": "Opponents within 10 metres.",
    "opponents_ahead": "Opponents nearer their goal line than the ball is.",
    "teammates_ahead": "The same of team-mates.",
    "to_last_line": "Metres along the pitch to the deepest outfield opponent.",
    "opponent_in_way": "Metres to the nearest opponent in the pass's direction.",
    "blocker_angle": "Radians between the pass and the opponent within 8 metres who is most in its way.",
    "target_distance": "Metres to the team-mate who is best placed for a pass in that direction.",
    "target_offset": "Metres between that team-mate and the line of the pass.",
    "target_space": "Metres between that team-mate and the nearest opponent.",
    "lane_angle": "Radians between the pass and the opponent most in its way, short of that team-mate.",
    "lane_width": "Metres between the line of the pass and the nearest opponent short of that team-mate.",
}
PASS_SURROUNDINGS = Table(
    "pass_surroundings",
    "The players around a pass that has a frame. Null is that no such player is in view.",
    (
        *ACTIONS.pick(*ACTIONS.key),
        *(Column(name, "DOUBLE", text, True) for name, text in SURROUNDINGS.items()),
    ),
    key=ACTIONS.key,
)
