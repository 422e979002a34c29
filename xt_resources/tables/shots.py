"""Expected goals."""

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.schema import Column

XG_MODEL = model_table("xg_model", "The xG model, fitted on the training seasons.")

SHOT_VALUES = ACTIONS.extension(
    "shot_values",
    "A shot's expected goals.",
    Column(
        "xg", "DOUBLE", "A shot's chance of being a goal: the provider's own figure, or else the model's."
    ),
)
