import polars as pl

from xt_assets.learning.model import load, store
from xt_assets.learning.samples import bounded_sample
from xt_assets.pipeline.step import Inputs, Output, step
from xt_assets.shots.features import READS, shot_features
from xt_assets.shots.model import FEWEST_GOALS, FEWEST_SHOTS, MOST_SHOTS, fit_xg, is_enough, value_shots
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.shots import SHOT_VALUES, XG_MODEL


def _training_shots(inputs: Inputs) -> pl.DataFrame:
    return bounded_sample((shot_features(actions) for _, actions in inputs.each(ACTIONS, READS)), MOST_SHOTS)


@step(XG_MODEL, trains_on=(ACTIONS,))
def xg_model(inputs: Inputs) -> Output:
    shots = _training_shots(inputs)
    if is_enough(shots):
        return store(fit_xg(shots))
    if shots.height:
        inputs.note(
            f"Too few shots to fit an xG model, which needs {FEWEST_SHOTS} with {FEWEST_GOALS} goals. "
            "Only a provider's own xG is shown until more matches are added."
        )
    return None


@step(SHOT_VALUES, reads=(ACTIONS, XG_MODEL))
def shot_values(inputs: Inputs) -> Output:
    return value_shots(load(inputs.read(XG_MODEL)), shot_features(inputs.read(ACTIONS, READS)))
