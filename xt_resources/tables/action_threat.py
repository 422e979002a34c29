"""Action-based xT."""

from xt_resources.ratings import meanings
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables
from xt_resources.tables.schema import Column
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

_LEVEL = "A level, not a gain: never add it to xT."

ACTION_XT_MODEL = model_table(
    "action_xt_model", "The chance that a move leads to a shot, and that shot's xG."
)

ACTION_XT_VALUES = ACTIONS.extension(
    "action_xt_values",
    "A completed move's action-based xT.",
    Column(
        "action_xt",
        "DOUBLE",
        f"The chance that a completed move leads on to a shot, times that shot's expected xG. {_LEVEL}",
    ),
)

PLAYER_MATCH_ACTION_XT, PLAYER_ACTION_XT = player_tally_tables("action_xt")
TEAM_MATCH_ACTION_XT, TEAM_ACTION_XT = team_tally_tables("action_xt", meanings("action_xt"))

ACTION_XT_SCORES = MODEL_SCORES.part("action_xt_scores", "Held-out scores of action-based xT.")
ACTION_XT_CALIBRATION = MODEL_CALIBRATION.part(
    "action_xt_calibration", "Held-out values beside the xG that followed."
)
