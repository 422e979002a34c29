from xt_assets.actions.build import build_actions
from xt_assets.pipeline.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import EVENTS, MATCHES


@step(ACTIONS, reads=(EVENTS, MATCHES))
def actions(inputs: Inputs) -> Output:
    return build_actions(inputs.read(EVENTS), inputs.read(MATCHES))
