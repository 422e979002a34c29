"""Expected goals."""

from xt_resources.ratings import meanings
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables
from xt_resources.tables.schema import Column
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

XG_MODEL = model_table("xg_model", "The xG model, fitted on the training seasons.")

SHOT_VALUES = ACTIONS.extension(
    "shot_values",
    "A shot's expected goals.",
    Column(
        "xg", "DOUBLE", "A shot's chance of being a goal: the provider's own figure, or else the model's."
    ),
)

XG_SCORES = MODEL_SCORES.part("xg_scores", "Held-out scores of the xG model and its candidates.")
XG_CALIBRATION = MODEL_CALIBRATION.part("xg_calibration", "Held-out xG beside goals.")

PLAYER_MATCH_SHOOTING, PLAYER_SHOOTING = player_tally_tables("shooting")
_SHOOTING = {name: meanings("shooting")[name] for name in ("shots", "xg", "npxg")}
TEAM_MATCH_SHOOTING, TEAM_SHOOTING = team_tally_tables(
    "shooting",
    _SHOOTING
    | {"assists": "Goals that a team-mate set up."}
    | {f"{name}_against": f"The opponents' `{name}`." for name in _SHOOTING},
)
