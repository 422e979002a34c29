from collections.abc import Iterator, Sequence

import polars as pl

from xt_assets.stages.goals_added import evaluation, model, ratings, states
from xt_assets.stages.learning.model import load, store
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.samples import bounded_sample, lots
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.tables import goals_added as tables
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.goals_added import GOALS_ADDED_MODEL
from xt_resources.tables.keeping import PLAYER_MATCH_KEEPING, POST_SHOT_VALUES
from xt_resources.tables.matches import APPEARANCES, MATCHES, TRAINING_MATCHES
from xt_resources.tables.passing import PASS_VALUES
from xt_resources.tables.roles import PLAYER_ROLES
from xt_resources.tables.schema import Table
from xt_resources.tables.shots import SHOT_VALUES

_VALUES = (SHOT_VALUES, PASS_VALUES, POST_SHOT_VALUES)
_SEASON = (ACTIONS, *_VALUES, MATCHES, APPEARANCES, PLAYER_ROLES, PLAYER_MATCH_KEEPING)


def _actions(inputs: Inputs, columns: Sequence[str], values: Sequence[Table], of: Partition) -> pl.DataFrame:
    actions = inputs.read(ACTIONS, columns, of)
    for table in values:
        actions = actions.join(inputs.read(table, of=of), on=ACTIONS.key, how="left", maintain_order="left")
    return actions


def _has_xg(actions: pl.DataFrame) -> bool:
    return actions.height > 0 and not actions.filter(type="shot")["xg"].has_nulls()


def _examples(inputs: Inputs) -> Iterator[pl.DataFrame]:
    """From no more matches than it takes to fill the sample."""
    share = model.MOST_MATCHES / max(inputs.rows(TRAINING_MATCHES), 1)
    for season in inputs.partitions(ACTIONS):
        actions = _actions(inputs, states.READS, [SHOT_VALUES], season)
        if _has_xg(actions := actions.filter(lots(actions["match_id"], draw=4) < share)):
            yield model.examples(states.with_states(actions))


def _season(inputs: Inputs, of: Partition) -> ratings.GoalsAddedSeason:
    return ratings.GoalsAddedSeason(
        _actions(inputs, ratings.READS, _VALUES, of),
        inputs.read(MATCHES, ["league", "season", *MATCHES.names], of),
        *(inputs.read(table, of=of) for table in (APPEARANCES, PLAYER_ROLES, PLAYER_MATCH_KEEPING)),
    )


@step(
    GOALS_ADDED_MODEL, reads=(TRAINING_MATCHES,), trains_on=(ACTIONS, SHOT_VALUES), depends_on=uses_reference
)
def goals_added_model(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    fitted = model.fit_state_values(bounded_sample(_examples(inputs), model.MOST_STATES))
    fitted = Reference.of("goals_added").lean(inputs, fitted)
    if not fitted and inputs.rows(ACTIONS):
        inputs.note("Too few shots with xG to fit goals added, so it is empty. Add more matches.")
    return store(fitted)


@step(
    tables.GOALS_ADDED_VALUES,
    tables.PLAYER_MATCH_GOALS_ADDED,
    tables.PLAYER_GOALS_ADDED,
    tables.TEAM_MATCH_GOALS_ADDED,
    tables.TEAM_GOALS_ADDED,
    reads=(*_SEASON, GOALS_ADDED_MODEL),
)
def goals_added(inputs: Inputs) -> Output:
    fitted, season = load(inputs.read(GOALS_ADDED_MODEL)), _season(inputs, inputs.partition)
    if not fitted or not _has_xg(season.actions):
        return None
    return season.rate(ratings.turns_of(fitted, season.marked))


@step(
    tables.GOALS_ADDED_SCORES,
    tables.GOALS_ADDED_CALIBRATION,
    reads=(TRAINING_MATCHES,),
    trains_on=_SEASON,
    evaluation=True,
)
def goals_added_scores(inputs: Inputs) -> Output:
    training = in_training(inputs)
    models = evaluation.fit_folds(bounded_sample(_examples(training), model.MOST_STATES))
    if models is None:
        if inputs.rows(ACTIONS):
            inputs.note("Too few shots with xG to score goals added on matches that it has not seen.")
        return None
    held = [each for each in inputs.partitions(MATCHES) if inputs.files[MATCHES.name][each].rows]
    latest = sorted(held, key=lambda each: each.season)[-evaluation.MOST_SEASONS :]
    seasons = (_season(inputs, each) for each in latest)
    return evaluation.evaluate(models, (each for each in seasons if _has_xg(each.actions)))
