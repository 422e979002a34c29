from collections.abc import Iterator

import polars as pl

from xt_assets.stages.learning.model import load, store
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.samples import bounded_sample
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.passing import ratings
from xt_assets.stages.passing.evaluation import evaluate_xpass, late_matches
from xt_assets.stages.passing.features import READS, describe_passes
from xt_assets.stages.passing.model import MOST_PASSES, fit_xpass, value_passes, with_corrections
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables import passing as tables
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCHES, TRAINING_MATCHES
from xt_resources.tables.passing import PASS_VALUES, XPASS_MODEL
from xt_resources.tables.pressure import PASS_SURROUNDINGS
from xt_resources.tables.ratings import PLAYER_RATINGS, TEAM_RATINGS

_PLAY = (ACTIONS, APPEARANCES, MATCHES, PASS_SURROUNDINGS)


def _without_host(matches: pl.DataFrame) -> list[int]:
    return matches.filter(~pl.col("is_home_known"))["match_id"].to_list()


def _passes(inputs: Inputs) -> Iterator[pl.DataFrame]:
    for partition, actions in inputs.each(ACTIONS, READS):
        appearances, matches = (inputs.read(table, of=partition) for table in (APPEARANCES, MATCHES))
        passes = describe_passes(actions, appearances, _without_host(matches))
        if inputs.rows(PASS_SURROUNDINGS):
            around = inputs.read(PASS_SURROUNDINGS, of=partition).cast({pl.Float64: pl.Float32})
            passes = passes.join(around, on=ACTIONS.key, how="left", maintain_order="left")
        yield passes


@step(
    XPASS_MODEL,
    reads=(TRAINING_MATCHES,),
    trains_on=_PLAY,
    depends_on=uses_reference,
)
def xpass_model(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    passes = bounded_sample(_passes(inputs), 2 * MOST_PASSES)
    model = with_corrections(Reference.of("xpass").lean(inputs, fit_xpass(passes)), passes)
    if not model and inputs.rows(ACTIONS):
        inputs.note(
            "Too few passes to fit expected passing, so `xpass` is empty. It needs about ten matches."
        )
    return store(model)


@step(PASS_VALUES, reads=(*_PLAY, XPASS_MODEL))
def pass_values(inputs: Inputs) -> Output:
    model = load(inputs.read(XPASS_MODEL))
    return value_passes(model, next(_passes(inputs))) if model else None


@step(
    tables.PASSING_RATINGS,
    tables.TEAM_PASSING_RATINGS,
    tables.PLAYER_PASSING,
    tables.TEAM_PASSING,
    reads=(ACTIONS, PASS_VALUES, PLAYER_RATINGS, TEAM_RATINGS),
)
def passing_ratings(inputs: Inputs) -> Output:
    return ratings.passing_ratings(
        inputs.read(ACTIONS, ratings.READS),
        inputs.read(PASS_VALUES),
        inputs.read(PLAYER_RATINGS, ratings.PLAYERS),
        inputs.read(TEAM_RATINGS, ratings.TEAMS),
    )


@step(tables.PLAYER_MATCH_SURPLUS, tables.PLAYER_SURPLUS, reads=(ACTIONS, PASS_VALUES, APPEARANCES))
def pass_surplus(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, ratings.READS)
    return ratings.pass_surplus(actions, inputs.read(PASS_VALUES), inputs.read(APPEARANCES))


@step(
    tables.XPASS_SCORES,
    tables.XPASS_CALIBRATION,
    tables.XPASS_BY_ZONE,
    tables.XPASS_BY_POSITION,
    tables.XPASS_BY_SCORE,
    tables.XPASS_ODDS_RATIOS,
    trains_on=_PLAY,
    evaluation=True,
)
def xpass_scores(inputs: Inputs) -> Output:
    is_late = pl.col("match_id").is_in(late_matches(inputs.read(MATCHES, ("league", "match_id", "kickoff"))))
    early = bounded_sample((passes.filter(~is_late) for passes in _passes(inputs)), MOST_PASSES)
    late = bounded_sample((passes.filter(is_late) for passes in _passes(inputs)), 2 * MOST_PASSES)
    scores = evaluate_xpass(early, late)
    if scores is None and inputs.rows(ACTIONS):
        inputs.note("Too few passes to score expected passing on later matches.")
    return scores
