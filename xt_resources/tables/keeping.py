"""Post-shot expected goals, and what goalkeepers did."""

from xt_resources.ratings import meanings
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables
from xt_resources.tables.schema import Column
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

PSXG_MODEL = model_table("psxg_model", "The post-shot xG model, fitted on the training seasons.")

POST_SHOT_VALUES = ACTIONS.extension(
    "post_shot_values",
    "A shot's post-shot expected goals.",
    Column(
        "psxg",
        "DOUBLE",
        "A shot's chance of being a goal, given where it crossed the line. 0 if blocked or off target.",
    ),
)

PSXG_SCORES = MODEL_SCORES.part("psxg_scores", "Held-out scores of post-shot xG.")
PSXG_CALIBRATION = MODEL_CALIBRATION.part("psxg_calibration", "Held-out post-shot xG beside goals.")

PLAYER_MATCH_KEEPING, PLAYER_KEEPING = player_tally_tables("keeping")
TEAM_MATCH_KEEPING, TEAM_KEEPING = team_tally_tables("keeping", meanings("keeping"))
