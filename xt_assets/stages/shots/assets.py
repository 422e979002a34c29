import polars as pl

from xt_assets.stages.learning.model import load, store
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.samples import bounded_sample
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.shots import ratings
from xt_assets.stages.shots.evaluation import evaluate_xg
from xt_assets.stages.shots.features import READS, shot_features
from xt_assets.stages.shots.model import (
    FEWEST_GOALS,
    FEWEST_SHOTS,
    MOST_SHOTS,
    fit_xg,
    is_enough,
    value_shots,
)
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCHES, TRAINING_MATCHES
from xt_resources.tables.shots import (
    PLAYER_MATCH_SHOOTING,
    PLAYER_SHOOTING,
    SHOT_VALUES,
    TEAM_MATCH_SHOOTING,
    TEAM_SHOOTING,
    XG_CALIBRATION,
    XG_MODEL,
    XG_SCORES,
)


def _training_shots(inputs: Inputs) -> pl.DataFrame:
    return bounded_sample((shot_features(actions) for _, actions in inputs.each(ACTIONS, READS)), MOST_SHOTS)


@step(XG_MODEL, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS,), depends_on=uses_reference)
def xg_model(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    shots = _training_shots(inputs)
    if model := Reference.of("xg").lean(inputs, fit_xg(shots) if is_enough(shots) else {}):
        return store(model)
    if shots.height and shots["recorded_xg"].has_nulls():
        inputs.note(
            f"Too few shots to fit an xG model, which needs {FEWEST_SHOTS} with {FEWEST_GOALS} goals, "
            "so xG and the ratings that rest on it are empty. Add more matches."
        )
    return None


@step(SHOT_VALUES, reads=(ACTIONS, XG_MODEL))
def shot_values(inputs: Inputs) -> Output:
    return value_shots(load(inputs.read(XG_MODEL)), shot_features(inputs.read(ACTIONS, READS)))


@step(
    PLAYER_MATCH_SHOOTING,
    PLAYER_SHOOTING,
    TEAM_MATCH_SHOOTING,
    TEAM_SHOOTING,
    reads=(ACTIONS, SHOT_VALUES, MATCHES, APPEARANCES),
)
def shot_ratings(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, ratings.READS)
    return ratings.shot_ratings(actions, *map(inputs.read, (SHOT_VALUES, MATCHES, APPEARANCES)))


@step(XG_SCORES, XG_CALIBRATION, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS,), evaluation=True)
def xg_scores(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    scores = evaluate_xg(_training_shots(inputs))
    if scores is None and inputs.rows(ACTIONS):
        inputs.note("Too few shots to score the xG model on matches that it has not seen.")
    return scores
