"""Goals added."""

from xt_resources.ratings.goals_added import FINISHING, PARTS, WHOLE
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.ratings import player_tally_tables, team_tally_tables
from xt_resources.tables.schema import Column
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

GOALS_ADDED_MODEL = model_table(
    "goals_added_model", "The value of having the ball, fitted on the training seasons."
)

GOALS_ADDED_VALUES = ACTIONS.extension(
    "goals_added_values",
    "An action's goals added.",
    Column(
        "goals_added",
        "DOUBLE",
        "How much it changed the goals to come, from its team's side. A pass's includes the receiver's share.",
    ),
    Column(
        "goals_added_part",
        "VARCHAR",
        "The part of its player's goals added that an action of its kind counts towards.",
        values=tuple(each.name.removesuffix("_added") for each in PARTS),
    ),
    Column(
        "state_value",
        "DOUBLE",
        "What having the ball was worth just before it, in goals. Null if the team did not have the ball.",
        nullable=True,
    ),
)

PLAYER_MATCH_GOALS_ADDED, PLAYER_GOALS_ADDED = player_tally_tables("goals_added")
TEAM_MATCH_GOALS_ADDED, TEAM_GOALS_ADDED = team_tally_tables(
    "goals_added",
    {each.name: f"Its players' `{each.name}`, added up." for each in (WHOLE, *PARTS, FINISHING)},
)

GOALS_ADDED_SCORES = MODEL_SCORES.part(
    "goals_added_scores", "Held-out scores of the state value and of goals added."
)
GOALS_ADDED_CALIBRATION = MODEL_CALIBRATION.part(
    "goals_added_calibration", "Held-out state values beside the faded goal difference that followed."
)
