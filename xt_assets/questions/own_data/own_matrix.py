"""A matrix fitted on a frame of actions, with no home."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from pydantic import ValidationError

from xt_assets.questions.own_data.own_actions import as_actions
from xt_assets.questions.own_data.own_frames import column_names, is_pandas
from xt_assets.stages.learning.allowances import ALLOWANCES, Allowance
from xt_assets.stages.learning.reference import Reference
from xt_assets.stages.shots import features
from xt_assets.stages.shots.model import value_shots
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.arrivals import count_arrivals, total_arrivals
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix, match_counts
from xt_assets.stages.threat.matrix import Parts
from xt_assets.stages.threat.reference import lent_beside
from xt_resources.errors import UsageError, unknown
from xt_resources.frames import polars_schema
from xt_resources.settings.models import BUILT_IN_RECIPES, Recipe
from xt_resources.tables.actions import ACTIONS
from xt_resources.text import slug
from xt_resources.threads import on_every_core

# About how many actions a match has. It weighs a selection from matches against the reference.
_ACTIONS_IN_A_MATCH = 2000
_NEEDED = tuple(dict.fromkeys((*moves.COLUMNS, *features.READS)))
_KEY = ["match_id", "action_no"]
_PLACE = ("league", "season")


class FittedMatrix(NamedTuple):
    parts: Parts
    notes: list[str]


def _recipe(name: str, choices: dict[str, Any]) -> Recipe:
    if slug(name) not in BUILT_IN_RECIPES:
        raise unknown("recipe", name, BUILT_IN_RECIPES)
    for choice in choices.keys() - Recipe.model_fields.keys():
        raise unknown("choice of a recipe", choice, Recipe.model_fields)
    try:
        return Recipe.model_validate(BUILT_IN_RECIPES[slug(name)] | choices)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{part}: " for part in first["loc"][:1])
        raise UsageError(where + first["msg"].removeprefix("Value error, ")) from error


def _ours(frame: Any, coordinates: str, clip: bool) -> pl.LazyFrame:
    """Give the frame in the columns of `actions`, with the `league`, `season`, `source` and `xg` that it has."""
    held = column_names(frame)
    if not set(_NEEDED) <= set(held) or coordinates != "metres":
        return as_actions(frame, coordinates, clip).lazy()
    wanted = [name for name in (*_NEEDED, *_PLACE, "source", "xg") if name in held]
    rows = pl.from_pandas(frame[wanted]) if is_pandas(frame) else frame.lazy().select(wanted).collect()
    kinds = polars_schema(ACTIONS)
    return rows.cast({name: kinds[name] for name in _NEEDED}).lazy().sort(_KEY)


def _by_season(actions: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """Give each league-season's actions under its label. They are sorted apart, which is far quicker."""
    if not set(_PLACE) <= set(column_names(actions)):
        return {"your actions": actions.collect(engine="in-memory")}
    places = sorted(actions.select(_PLACE).unique().collect().rows())

    def season_at(place: tuple[Any, ...]) -> pl.DataFrame:
        own = actions.filter(pl.col(name).eq_missing(part) for name, part in zip(_PLACE, place, strict=True))
        return own.drop(*_PLACE, "source", strict=False).collect(engine="in-memory")

    labels = (f"{league} {season}" for league, season in places)
    return dict(zip(labels, on_every_core(season_at, places), strict=True))


def _allowance(actions: pl.LazyFrame) -> Allowance:
    """Give the allowance for the provider that the actions name, if they do."""
    if "source" not in column_names(actions):
        return Allowance()
    sources = actions.select("source").unique().collect()["source"]
    if len(sources) > 1:
        raise UsageError(
            "These actions are from several providers, whose values cannot be pooled. Fit each apart."
        )
    return ALLOWANCES.get(next(iter(sources), ""), Allowance())


def _as_many_matches(actions: pl.DataFrame) -> int:
    """Count a whole match as one, and a selection from one by its size."""
    number = pl.col("action_no")
    is_whole = (number.max() - number.min() < pl.len()) & (pl.col("period").n_unique() > 1)
    worth = pl.when(is_whole).then(1).otherwise((pl.len() / _ACTIONS_IN_A_MATCH).clip(0, 1))
    return max(round(actions.lazy().group_by("match_id").agg(worth=worth).collect()["worth"].sum()), 1)


def _lacks_what_follows(actions: pl.DataFrame) -> bool:
    """Tell whether the frame mostly leaves out the action after a completed pass, as one player's actions do."""
    is_followed = pl.col("action_no").diff().shift(-1).eq_missing(1)
    passes = is_followed.filter(moves.TYPE == "pass", "success", "in_possession")
    return bool(actions.select(2 * passes.sum() < passes.len()).item())


def _shot_values(actions: pl.DataFrame, allowance: Allowance) -> pl.DataFrame:
    shots = actions.filter(moves.IS_SHOT)
    if "xg" in actions.columns and not shots["xg"].has_nulls():
        return shots.select(*_KEY, "xg")
    return value_shots(Reference.of("xg").parts(allowance), features.shot_features(actions))


def _counted(
    actions: pl.DataFrame, recipe: Recipe, allowance: Allowance
) -> Iterator[tuple[MatchCounts, np.ndarray | None]]:
    """Count a league-season's moves and shots, and how the ball arrived. It may have none that count."""
    xg, actions = _shot_values(actions, allowance), moves.with_outcomes(actions.select(moves.COLUMNS))
    by_match, shots = (each.with_columns(recipe=pl.lit("own")) for each in count_zones(actions, recipe))
    for _, counts in match_counts(by_match, shots, xg, {"own": recipe}):
        arrivals = (
            total_arrivals(count_arrivals(actions, recipe), xg, recipe) if recipe.knows_arrivals else None
        )
        yield counts, arrivals


def fit_to_frame(
    frame: Any, name: str, choices: dict[str, Any], reference: bool, coordinates: str, clip: bool
) -> FittedMatrix:
    """Fit as a home fits its pooled matrix, so the same actions give the same matrix under the same id."""
    recipe, given, notes = _recipe(name, choices), _ours(frame, coordinates, clip), []
    seasons = _by_season(given)
    actions = pl.concat(seasons.values()) if seasons else given.collect()
    if recipe.loss_after_move and _lacks_what_follows(actions):
        recipe = _recipe(name, choices | {"loss_after_move": False, "arrivals": False})
        notes.append(
            "The frame leaves out what follows most passes, so each move is judged by its own outcome alone."
        )
    allowance, tally = _allowance(given), Tally()
    counted = on_every_core(lambda own: list(_counted(own, recipe, allowance)), seasons.values())
    for label, found in zip(seasons, counted, strict=True):
        for counts, arrivals in found:
            tally.add(label, counts, arrivals)
    if not tally.matches:
        raise UsageError("The frame has no move or shot that this recipe counts.")
    tally.matches = _as_many_matches(actions)
    share = Reference.of("xt").share_at(tally.matches) if reference else 0.0
    lent = lent_beside(recipe, tally.matches, share, allowance.through_balls)
    if lent is None and not actions.filter(moves.IS_SHOT, "success").height and recipe.shot_value == "goals":
        raise UsageError(f"The frame has no goal, so the recipe {slug(name)} would value every zone at 0.")
    if lent:
        notes.append(
            f"These actions amount to about {tally.matches} of the 200 matches that a matrix needs to stand alone, "
            "so it borrows from the reference. reference=False turns that off."
        )
    return FittedMatrix(fit_matrix(slug(name), "pooled", recipe, tally, reference=lent), notes)
