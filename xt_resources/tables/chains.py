"""Possession chains, and the players' credit for them."""

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import MATCH_ID, RESTARTS, TEAM_ID
from xt_resources.tables.ratings import player_tally_tables
from xt_resources.tables.schema import Column, Table

BEGINNINGS = (*RESTARTS, "interception", "tackle", "claim", "recovery")
ENDINGS = ("goal", "own_goal", "shot", "offside", "period_end", "foul_won", "foul", "out_of_play", "lost")

POSSESSION_CHAINS = Table(
    "possession_chains",
    "A possession: one team's unbroken control. Its actions are those with its `possession_no`.",
    (
        MATCH_ID,
        *ACTIONS.pick("possession_no"),
        TEAM_ID,
        *ACTIONS.pick("period"),
        Column("start_seconds", "DOUBLE", "Time into the period of the team's first action."),
        Column("end_seconds", "DOUBLE", "Time into the period of its last action."),
        Column(
            "start_x", "DOUBLE", "Where it began, in metres from the team's own goal line.", nullable=True
        ),
        Column(
            "start_y", "DOUBLE", "Where it began, in metres from the team's right touchline.", nullable=True
        ),
        Column("end_x", "DOUBLE", "As `start_x`, where the team last had the ball.", nullable=True),
        Column("end_y", "DOUBLE", "As `start_y`, where the team last had the ball.", nullable=True),
        Column("began_with", "VARCHAR", "The restart, or how the ball was won.", values=BEGINNINGS),
        Column("ended_with", "VARCHAR", "How it ended. An `own_goal` may be either team's.", values=ENDINGS),
        Column(
            "player_ids", "BIGINT[]", "The players involved, each once, in the order that they joined in."
        ),
        Column(
            "attack_from",
            "INTEGER",
            "The possession that began its attack: itself, or one whose ball was cut out and won straight back.",
        ),
        Column("passes", "INTEGER", "Completed passes."),
        Column("shots", "INTEGER", "Shots."),
        Column(
            "xg", "DOUBLE", "The chance that one of its shots goes in: 1 - product(1 - xG).", nullable=True
        ),
        Column(
            "open_play_xg", "DOUBLE", "As `xg`, from open play only: each player's xGChain.", nullable=True
        ),
        Column("xt", "DOUBLE", "The signed sum of the team's `actions.xt`.", nullable=True),
        Column(
            "rank", "INTEGER", "Its place among the match's chains: by `open_play_xg`, then `xg`, then `xt`."
        ),
    ),
    key=("match_id", "possession_no"),
    published=True,
)

PLAYER_MATCH_CHAINS, PLAYER_CHAINS = player_tally_tables("chains")
