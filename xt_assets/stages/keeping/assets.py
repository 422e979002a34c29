import polars as pl

from xt_assets.stages.keeping import keepers
from xt_assets.stages.keeping.evaluation import evaluate_psxg
from xt_assets.stages.keeping.model import (
    IS_MODELLED,
    MOST_SHOTS,
    READS,
    describe_shots,
    fit_psxg,
    value_shots,
)
from xt_assets.stages.keeping.ratings import keeper_ratings
from xt_assets.stages.learning.model import load, store
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.samples import bounded_sample
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.shots import features as xg_features
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.keeping import (
    PLAYER_KEEPING,
    PLAYER_MATCH_KEEPING,
    POST_SHOT_VALUES,
    PSXG_CALIBRATION,
    PSXG_MODEL,
    PSXG_SCORES,
    TEAM_KEEPING,
    TEAM_MATCH_KEEPING,
)
from xt_resources.tables.matches import APPEARANCES, MATCHES, TRAINING_MATCHES
from xt_resources.tables.shots import SHOT_VALUES


def training_shots(inputs: Inputs) -> pl.DataFrame:
    seasons = (
        describe_shots(actions, inputs.read(SHOT_VALUES, of=partition)).filter(IS_MODELLED)
        for partition, actions in inputs.each(ACTIONS, READS)
    )
    return bounded_sample(seasons, MOST_SHOTS)


@step(PSXG_MODEL, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS, SHOT_VALUES), depends_on=uses_reference)
def psxg_model(inputs: Inputs) -> Output:
    shots = training_shots(in_training(inputs))
    if shots.height and (model := Reference.of("psxg").lean(inputs, fit_psxg(shots))):
        return store(model)
    if shots.height:
        inputs.note(
            "Too few shots on target to fit post-shot xG, so it and goals prevented are empty. Add more matches."
        )
    return None


@step(POST_SHOT_VALUES, reads=(ACTIONS, SHOT_VALUES, PSXG_MODEL))
def post_shot_values(inputs: Inputs) -> Output:
    shots = describe_shots(inputs.read(ACTIONS, READS), inputs.read(SHOT_VALUES))
    return value_shots(load(inputs.read(PSXG_MODEL)), shots)


@step(
    PLAYER_MATCH_KEEPING,
    PLAYER_KEEPING,
    TEAM_MATCH_KEEPING,
    TEAM_KEEPING,
    reads=(ACTIONS, POST_SHOT_VALUES, MATCHES, APPEARANCES),
)
def keeping_ratings(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, keepers.READS)
    return keeper_ratings(actions, *map(inputs.read, (POST_SHOT_VALUES, MATCHES, APPEARANCES)))


@step(PSXG_SCORES, PSXG_CALIBRATION, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS,), evaluation=True)
def psxg_scores(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    if not inputs.rows(ACTIONS):
        return None
    features = (xg_features.shot_features(actions) for _, actions in inputs.each(ACTIONS, xg_features.READS))
    # About a third of shots are on target.
    sample = bounded_sample(features, 3 * MOST_SHOTS)
    key = ["match_id", "action_no"]
    seasons = [
        actions.join(sample, on=key, how="semi", maintain_order="left")
        for _, actions in inputs.each(ACTIONS, READS)
    ]
    if (scores := evaluate_psxg(seasons, sample)) is None:
        inputs.note("Too few shots to score post-shot xG on matches that it has not seen.")
    return scores
