from xt_assets.stages.chains import chains, credit
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.chains import PLAYER_CHAINS, PLAYER_MATCH_CHAINS, POSSESSION_CHAINS
from xt_resources.tables.matches import APPEARANCES
from xt_resources.tables.shots import SHOT_VALUES
from xt_resources.tables.threat import ACTION_VALUES


@step(POSSESSION_CHAINS, reads=(ACTIONS, SHOT_VALUES, ACTION_VALUES))
def possession_chains(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, chains.READS)
    return chains.possession_chains(actions, inputs.read(SHOT_VALUES), inputs.read(ACTION_VALUES))


@step(PLAYER_MATCH_CHAINS, PLAYER_CHAINS, reads=(ACTIONS, SHOT_VALUES, APPEARANCES))
def chain_ratings(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, credit.READS)
    return credit.chain_ratings(actions, inputs.read(SHOT_VALUES), inputs.read(APPEARANCES))
