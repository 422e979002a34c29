from xt_assets.stages.roles.roles import READS, roles
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES
from xt_resources.tables.roles import PLAYER_ROLES


@step(PLAYER_ROLES, reads=(APPEARANCES, ACTIONS))
def player_roles(inputs: Inputs) -> Output:
    return roles(inputs.read(APPEARANCES), inputs.read(ACTIONS, READS))
