"""On-ball actions: the events that touch the ball, with carries recovered and context added."""

from dataclasses import replace

from xt_resources.tables.matches import ACTION_TYPES, EVENTS, MATCH_ID, TEAM_ID
from xt_resources.tables.schema import Column, Table

ACTIONS = Table(
    "actions",
    "An on-ball action. The acting team attacks towards x = 105.",
    (
        MATCH_ID,
        Column("action_no", "INTEGER", "Counts the match's actions from 1."),
        *EVENTS.pick("period", "seconds"),
        Column("match_second", "DOUBLE", "Seconds of the match played, with earlier periods' stoppage time."),
        TEAM_ID,
        *EVENTS.pick("player_id"),
        Column("receiver_id", "BIGINT", "The team-mate that a completed pass reached, if known.", True),
        Column(
            "assister_id",
            "BIGINT",
            "The team-mate who set a shot up, which on a goal is the assist. The provider's, where it names them.",
            nullable=True,
        ),
        replace(*EVENTS.pick("type"), values=ACTION_TYPES),
        *EVENTS.pick("success"),
        Column("is_open_play", "BOOLEAN", "Neither a restart nor part of the set piece that one delivers."),
        Column("is_recovered", "BOOLEAN", "A carry inferred from the gap between two events."),
        Column(
            "is_estimated",
            "BOOLEAN",
            "A pass whose end, or a carry whose start, is our estimate of where the ball was received.",
        ),
        *EVENTS.columns[EVENTS.names.index("start_x") :],
        Column("possession_no", "INTEGER", "Counts the match's possessions from 1."),
        Column("in_possession", "BOOLEAN", "The possession is the acting team's."),
        Column("is_home", "BOOLEAN", "The acting team is the home team."),
        Column("goal_difference", "INTEGER", "The acting team's goals less its opponent's, before it."),
        Column("player_difference", "INTEGER", "Its players on the pitch less its opponent's."),
    ),
    key=("match_id", "action_no"),
    published=True,
)
