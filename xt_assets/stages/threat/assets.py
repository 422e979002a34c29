from collections import defaultdict

import numpy as np
import polars as pl

from xt_assets.stages.learning.allowances import allowance_for
from xt_assets.stages.learning.reference import Reference, uses_reference
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.step import Inputs, Output, step
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.arrivals import count_arrivals, total_arrivals
from xt_assets.stages.threat.checks import describe_matrices, matrix_shape
from xt_assets.stages.threat.choosing import RatingMatrices, choose_matrices
from xt_assets.stages.threat.counts import Counts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix, match_counts
from xt_assets.stages.threat.matrix import Parts
from xt_assets.stages.threat.reference import Lent, lent_beside
from xt_assets.stages.threat.solver import prepared, share
from xt_assets.stages.threat.store import KEPT, Store
from xt_assets.stages.threat.values import with_values
from xt_resources.settings.models import Recipe
from xt_resources.storage.home import Home
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import TRAINING_MATCHES
from xt_resources.tables.shots import SHOT_VALUES
from xt_resources.tables.threat import (
    ACTION_VALUES,
    ARRIVAL_COLUMNS,
    BY_LEAGUE,
    BY_SEASON,
    LEAGUE_RECIPES,
    POOLED,
    POOLED_COUNTS,
    POOLED_MATRIX,
    POOLED_RECIPES,
    RATING_MATRICES,
    SEASON_RECIPES,
    STORED,
    ZONE_ARRIVALS,
    ZONE_COUNTS,
    ZONE_SHOTS,
)

COUNTED = (ZONE_COUNTS, ZONE_SHOTS, ZONE_ARRIVALS, SHOT_VALUES)
LENDING = (POOLED_COUNTS, POOLED_MATRIX, POOLED_RECIPES)


def recipe_choices(home: Home) -> object:
    return {name: recipe.choices() for name, recipe in home.settings.recipes.items()}


def _fitting_choices(home: Home) -> object:
    return recipe_choices(home), uses_reference(home)


_FITTING = {"depends_on": _fitting_choices, "describe": describe_matrices, "checks": (matrix_shape,)}


@step(ZONE_COUNTS, ZONE_SHOTS, ZONE_ARRIVALS, reads=(ACTIONS,), depends_on=recipe_choices)
def zone_counts(inputs: Inputs) -> Output:
    actions = moves.with_outcomes(inputs.read(ACTIONS, moves.COLUMNS))
    counted = [
        [frame.with_columns(recipe=pl.lit(name)) for frame in count_zones(actions, recipe)]
        for name, recipe in inputs.settings.recipes.items()
    ]
    arrivals = (
        count_arrivals(actions, recipe).with_columns(recipe=pl.lit(name))
        for name, recipe in inputs.settings.recipes.items()
        if recipe.knows_arrivals
    )
    return [*(pl.concat(frames) for frames in zip(*counted, strict=True)), pl.concat(arrivals)]


def _recipes(inputs: Inputs) -> dict[str, Recipe]:
    """Without an xG model, a shot is worth its zone's goals over shots."""
    changes = {} if inputs.rows(SHOT_VALUES) else {"shot_value": "goals"}
    return {name: recipe.model_copy(update=changes) for name, recipe in inputs.settings.recipes.items()}


def tallies_of(inputs: Inputs) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    recipes = _recipes(inputs)
    for season in inputs.partitions(ZONE_COUNTS):
        by_match, shots, arrivals, xg = (inputs.read(table, of=season) for table in COUNTED)
        for name, counts in match_counts(by_match, shots, xg, recipes):
            recipe = recipes[name]
            totals = (
                total_arrivals(arrivals.filter(recipe=name), xg, recipe) if recipe.knows_arrivals else None
            )
            tallies[name].add(str(season), counts, totals)
    return tallies


def _reference(home: Home, recipe: Recipe, matches: int, reference_share: float) -> Lent | None:
    return lent_beside(recipe, matches, reference_share, allowance_for(home).through_balls)


@step(*POOLED, POOLED_COUNTS, reads=(TRAINING_MATCHES,), trains_on=COUNTED, **_FITTING)
def pooled_matrix(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    recipes, tallies = _recipes(inputs), tallies_of(inputs)
    if not tallies:
        return None
    if recipes != inputs.settings.recipes:
        inputs.note("With no xG model, every recipe values a shot by its zone's goals over shots.")
    matrices, lent = [], {}
    for name, tally in tallies.items():
        reference = _reference(inputs.home, recipes[name], tally.matches, Reference.of("xt").share(inputs))
        matrices.append(fit_matrix(name, "pooled", recipes[name], tally, reference=reference))
        lent[name] = prepared(tally.counts + reference.counts if reference else tally.counts, recipes[name])
    counts = (
        pl.DataFrame({"recipe": name, "cell": c.cells, "count": c.values[:, 0]}) for name, c in lent.items()
    )
    return (*Parts.together(matrices), pl.concat(counts))


def _pooled_scales(inputs: Inputs, name: str) -> np.ndarray | None:
    zones = inputs.read(POOLED_MATRIX).filter(recipe=name).drop_nulls(ARRIVAL_COLUMNS)
    return share(zones[ARRIVAL_COLUMNS].to_numpy().T, zones["xt"].to_numpy()) if zones.height else None


def _own_matrices(inputs: Inputs) -> Parts:
    recipes, lent, matrices = _recipes(inputs), inputs.read(POOLED_COUNTS), []
    for name, tally in tallies_of(inputs).items():
        # As much of the reference as the pooled matrix has.
        about = inputs.read(POOLED_RECIPES).filter(recipe=name).select("matches", "reference_share").sum()
        reference = _reference(inputs.home, recipes[name], *about.row(0))
        rows = lent.filter(recipe=name)
        pooled = Counts(rows["cell"].to_numpy(), rows.select("count").to_numpy())
        matrices.append(
            fit_matrix(
                name,
                str(inputs.partition),
                recipes[name],
                tally,
                pooled,
                _pooled_scales(inputs, name),
                reference,
            )
        )
    return Parts.together(matrices)


@step(
    *BY_LEAGUE,
    trains_on=COUNTED,
    reads=(TRAINING_MATCHES, *LENDING),
    **_FITTING,
)
def league_matrices(inputs: Inputs) -> Output:
    inputs = in_training(inputs)
    return _own_matrices(inputs)


@step(*BY_SEASON, reads=(*COUNTED, *LENDING), **_FITTING)
def season_matrices(inputs: Inputs) -> Output:
    return _own_matrices(inputs)


def _rating_choices(home: Home) -> object:
    return home.settings.ratings, [matrix.about("matrix_id") for matrix in Store(home).imported()]


@step(RATING_MATRICES, reads=(*POOLED, *BY_LEAGUE), depends_on=_rating_choices)
def rating_matrices(inputs: Inputs) -> Output:
    store = Store(inputs.home)
    pooled, leagues = (Parts(*map(inputs.read, tables)) for tables in (POOLED, BY_LEAGUE))
    chosen = choose_matrices(inputs.settings.ratings, pooled, leagues, store)
    for matrix in chosen.values():
        store.keep(matrix)
    rows = [(*purpose, matrix.values_only().to_json()) for purpose, matrix in chosen.items()]
    return pl.DataFrame(rows, RATING_MATRICES.names, orient="row")


FITTED = (POOLED_RECIPES, LEAGUE_RECIPES, SEASON_RECIPES)


@step(*STORED, reads=(RATING_MATRICES, *FITTED), volatile=True)
def stored_matrices(inputs: Inputs) -> Output:
    store, pinned = Store(inputs.home), inputs.settings.ratings.matrix
    imported = Parts.together(store.imported())
    listed = {
        *imported.recipes["matrix_id"],
        *(id_ for table in FITTED for id_ in inputs.read(table)["matrix_id"]),
    }
    if pinned in listed or pinned not in store.files(KEPT):
        return imported
    kept = store.load(KEPT, pinned)
    return Parts.together([imported, kept.named(pinned, kept.about("recipe"), KEPT)])


@step(ACTION_VALUES, reads=(ACTIONS, RATING_MATRICES))
def action_values(inputs: Inputs) -> Output:
    matrices = RatingMatrices(inputs.read(RATING_MATRICES))
    if not matrices:
        return None
    actions = moves.with_outcomes(inputs.read(ACTIONS, moves.COLUMNS))
    return with_values(actions, matrices.for_league(inputs.partition.league))
