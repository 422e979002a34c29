"""The lake table that holds each model which has a reference. xT has matrices instead."""

from xt_assets.stages.learning import reference
from xt_resources.tables.action_threat import ACTION_XT_MODEL
from xt_resources.tables.goals_added import GOALS_ADDED_MODEL
from xt_resources.tables.keeping import PSXG_MODEL
from xt_resources.tables.passing import XPASS_MODEL
from xt_resources.tables.shots import XG_MODEL

MODEL_TABLES = {
    reference.XG: XG_MODEL,
    reference.XPASS: XPASS_MODEL,
    reference.ACTION_XT: ACTION_XT_MODEL,
    reference.PSXG: PSXG_MODEL,
    reference.GOALS_ADDED: GOALS_ADDED_MODEL,
}
