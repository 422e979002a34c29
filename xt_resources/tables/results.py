"""A match, its shots and each team's part in it, in one form for the home's event source and for Understat."""

from dataclasses import replace

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.competitions import HAS_EVENTS, MATCH_STAGES
from xt_resources.tables.contexg import CONTEXG_FEATURES, SOURCE
from xt_resources.tables.matches import MATCH_ID, MATCH_TEXT_IDS, MATCHES, PLAYER, PLAYER_ID, TEAM, TEAM_ID
from xt_resources.tables.schema import Column, Table
from xt_resources.tables.scouting import ACTION_MINUTES
from xt_resources.tables.shots import SHOT_VALUES


def _nullable(*columns: Column) -> list[Column]:
    return [replace(column, nullable=True) for column in columns]


_MATCH = (SOURCE, HAS_EVENTS, MATCH_ID)
_WHEN = _nullable(*ACTIONS.pick("match_second"), *ACTION_MINUTES.pick("minute"))
_WHO = (TEAM, *_nullable(PLAYER_ID, PLAYER))

ALL_MATCHES = Table(
    "all_matches",
    "A match with a result, from any source. One that two sources have is here twice.",
    (
        SOURCE,
        HAS_EVENTS,
        *MATCHES.columns,
        *_nullable(*MATCH_STAGES.columns[1:], *MATCH_TEXT_IDS.columns[1:]),
        Column("page_id", "VARCHAR", "Its page is `match-<page_id>.html`. Null if no shots are held.", True),
    ),
    key=("source", "match_id"),
    published=True,
)

ALL_SHOTS = Table(
    "all_shots",
    "A shot or own goal, from any source.",
    (
        *_MATCH,
        Column("action_no", "INTEGER", "Its `action_no` in `actions`, or `shot_no` in `understat_shots`."),
        *_WHEN,
        Column("side", "VARCHAR", "The side that it counts for.", values=("home", "away")),
        replace(TEAM_ID, description="The team that shot, or that conceded the own goal."),
        *_WHO,
        *ACTIONS.pick("assister_id"),
        Column("assist", "VARCHAR", "That team-mate's name.", nullable=True),
        Column("result", "VARCHAR", "As `shot_result` in `actions`, or `own_goal`."),
        *ACTIONS.pick("situation", "body_part"),
        Column("x", "DOUBLE", "Metres along the pitch, as `side` attacks.", nullable=True),
        Column("y", "DOUBLE", "Metres from that side's right touchline.", nullable=True),
        *_nullable(*SHOT_VALUES.pick("xg"), *ACTIONS.pick("possession_no")),
    ),
    key=("source", "match_id", "action_no"),
    published=True,
)

ALL_DISMISSALS = Table(
    "all_dismissals",
    "A player who was sent off, from any source.",
    (*_MATCH, *_WHEN, Column("side", "VARCHAR", "The player's side: `home` or `away`."), *_WHO),
    key=("source", "match_id", "player_id"),
    published=True,
    schema="staging",
)

TEAM_RESTARTS = Table(
    "team_restarts",
    "A restart, and whether it is a set piece that is meant to lead to a shot.",
    (
        *ACTIONS.pick("match_id", "action_no", "team_id", "player_id", "receiver_id", "restart"),
        *ACTIONS.pick("start_y", "end_x", "end_y"),
        Column("kind", "VARCHAR", "The `restart`, or `direct_free_kick`."),
        Column("is_into_box", "BOOLEAN", "It ends in the opponent's box."),
        Column("is_delivery", "BOOLEAN", "It is meant to lead to a shot.", nullable=True),
    ),
    key=ACTIONS.key,
    published=True,
    schema="staging",
)

_COUNTS = {
    "shots": "Shots, with penalties.",
    "on_target": "Shots that were scored or saved.",
    "penalties": "Penalties taken.",
    "set_piece_goals": "Goals from set pieces other than penalties.",
    "touches": "Touches of the ball.",
    "passes": "Open-play passes other than crosses.",
    "long_passes": "Those of 30 m or more.",
    "final_third_passes": "Those that began in the final third.",
    "crosses": "Open-play crosses.",
    "offsides": "Times caught offside.",
    "defensive_actions": "Tackles, interceptions, fouls, blocks and clearances in open play.",
    "goal_kicks": "Goal kicks whose end is known.",
    "long_goal_kicks": "Those that reached 40 m from the goal line.",
    "corners": "Corners taken.",
    "long_throws": "Throw-ins of 20 m or more into the box.",
    "possessions": "Rows of `possession_chains`.",
    "chain_passes": "The passes in those.",
    "high_turnovers": "Possessions won in play within 40 m of the opponent's goal.",
    "high_turnover_shots": "Those that had a shot.",
}
_AMOUNTS = {
    "expected_points": "Three times the chance of winning, plus that of a draw, by both teams' xG.",
    "xg": "Its xG. Understat's total combines the shots of one attack, so it can be less than their sum.",
    "npxg": "xG without penalties.",
    "open_play_xg": "xG from open play, with fast breaks.",
    "fast_break_xg": "xG from fast breaks.",
    "set_piece_xg": "xG from set pieces other than penalties.",
    "xt": "As in `team_match_ratings`.",
    "threat": "Open-play xT with crosses, as in `team_threat`.",
    "left_threat": "The part of that from its left flank.",
    "right_threat": "The part from its right flank.",
    "defensive_metres": "The defensive actions' distances from its own goal line, added up.",
    "metres_gained": "How far upfield its possessions took the ball.",
    "seconds_on_ball": "How long those took.",
    "ppda_weight": "The match's weight in a PPDA over several: the passes allowed, or for Understat a guess.",
}

TEAM_MATCHES = Table(
    "team_matches",
    "A team in a match, from any source, with its points, expected points and counts. Null is not recorded.",
    (
        *_MATCH,
        *ALL_MATCHES.pick("kickoff", "round", "minutes", "flag", "is_home_known"),
        Column("is_home", "BOOLEAN", "It is the home team."),
        TEAM_ID,
        TEAM,
        Column("opponent_id", "BIGINT", "The provider's id of the other team."),
        Column("opponent", "VARCHAR", "The other team's name."),
        *CONTEXG_FEATURES.pick("goals"),
        Column("goals_against", "INTEGER", "The other team's goals."),
        Column("points", "INTEGER", "3, 1 or 0. A match that went to a shoot-out is a draw."),
        *(Column(name, "DOUBLE", meaning, nullable=True) for name, meaning in _AMOUNTS.items()),
        *(Column(name, "INTEGER", meaning, nullable=True) for name, meaning in _COUNTS.items()),
        *CONTEXG_FEATURES.pick("deep", "ppda"),
    ),
    key=("source", "match_id", "is_home"),
    published=True,
)
