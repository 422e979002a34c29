import polars as pl

from xt_assets.stages.action_threat import model
from xt_assets.stages.action_threat.model import MOST_MOVES, READS, describe_moves
from xt_assets.stages.learning.model import load, store
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.samples import bounded_sample
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables import action_threat as tables
from xt_resources.tables.action_threat import ACTION_XT_MODEL, ACTION_XT_VALUES
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCHES, TRAINING_MATCHES
from xt_resources.tables.shots import SHOT_VALUES


def _training_moves(inputs: Inputs) -> pl.DataFrame:
    moves = (
        describe_moves(actions, inputs.read(SHOT_VALUES, of=partition))
        for partition, actions in inputs.each(ACTIONS, READS)
    )
    return bounded_sample(moves, MOST_MOVES)


@step(ACTION_XT_MODEL, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS, SHOT_VALUES), depends_on=uses_reference)
def action_xt_model(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    fitted = Reference.of("action_xt").lean(inputs, model.fit_action_xt(_training_moves(inputs)))
    if not fitted and inputs.rows(ACTIONS):
        inputs.note("Too few shots with xG to fit action-based xT, so it is empty. Add more matches.")
    return store(fitted)


@step(
    ACTION_XT_VALUES,
    tables.PLAYER_MATCH_ACTION_XT,
    tables.PLAYER_ACTION_XT,
    tables.TEAM_MATCH_ACTION_XT,
    tables.TEAM_ACTION_XT,
    reads=(ACTIONS, SHOT_VALUES, ACTION_XT_MODEL, MATCHES, APPEARANCES),
)
def action_xt_values(inputs: Inputs) -> Output:
    fitted = load(inputs.read(ACTION_XT_MODEL))
    if not fitted:
        return None
    actions = inputs.read(ACTIONS, READS)
    values = model.value_moves(fitted, describe_moves(actions, inputs.read(SHOT_VALUES)))
    return [values, *model.action_xt_ratings(actions, values, inputs.read(MATCHES), inputs.read(APPEARANCES))]


@step(
    tables.ACTION_XT_SCORES,
    tables.ACTION_XT_CALIBRATION,
    reads=(TRAINING_MATCHES,),
    trains_on=(ACTIONS, SHOT_VALUES),
    evaluation=True,
)
def action_xt_scores(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    scores = model.evaluate_action_xt(_training_moves(inputs))
    if scores is None and inputs.rows(ACTIONS):
        inputs.note("Too few shots to score action-based xT on matches that it has not seen.")
    return scores
