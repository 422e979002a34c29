"""A published matrix: its zones, its parts, and the data that it was fitted on."""

import json
from collections.abc import Sequence
from typing import Any

from xt_assets.questions.answer import Caption, Held
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.words import counted, listed, scope_name
from xt_resources.errors import XtError

_MOVES = {"pass": "passes", "carry": "carries", "take_on": "take-ons"}


def read_recipe(database: Database, matrix_id: str | None) -> dict[str, Any]:
    """Its row of `xt_recipes`."""
    found = database.query("from xt_recipes where matrix_id = $id", {"id": matrix_id}).records()
    if not found:
        raise XtError("There is no matrix here yet. Add more matches, and run xt build.")
    return found[0]


def matrix_name(recipe: dict[str, Any]) -> str:
    """Such as `calibrated-1a2b (all leagues, 380 matches)`."""
    if recipe["scope"] == "imported":
        return f"{recipe['matrix_id']} (imported from {recipe['trained_on']})"
    basis = f", {counted(recipe['matches'], 'match', 'matches')}" if recipe["matches"] else ""
    return f"{recipe['matrix_id']} ({scope_name(recipe['scope'])}{basis})"


def matrix_note(database: Database, matrix_id: str | None) -> str:
    return f"Matrix: {matrix_name(read_recipe(database, matrix_id))}."


def rated_moves(database: Database, matrix_id: str | None) -> str:
    """A sentence on what the rating xT adds up under this matrix. Empty if there is none."""
    if matrix_id is None:
        return ""
    from xt_resources.settings.models import Recipe

    recipe = Recipe.model_validate(json.loads(read_recipe(database, matrix_id)["choices"]) | {"zones": "1x1"})
    kinds = listed([words for move, words in _MOVES.items() if move in recipe.moves])
    crosses = "with" if recipe.crosses and recipe.rate_crosses else "without"
    restarts = "restarts" if recipe.set_piece_play else "set pieces"
    return f"xT adds up the completed {kinds} that raised the threat, {crosses} crosses. It leaves out {restarts}."


def fitted_on(database: Database, matrix_ids: Sequence[str]) -> Caption:
    """The matches that made these matrices. An imported one owes nothing to the home's data."""
    return fitted_among(database, [read_recipe(database, each) for each in matrix_ids], held(database))


def fitted_among(database: Database, recipes: Sequence[dict[str, Any]], all_held: Sequence[Held]) -> Caption:
    fitted = [each for each in recipes if each["scope"] not in ("imported", "kept")]
    seasons = {season for each in fitted for season in each["trained_on"].split(", ")}
    # What is held may have changed since a pinned matrix was fitted.
    pinned = [each for each in recipes if each["scope"] == "kept"]
    return Caption(
        "; ".join(map(matrix_name, recipes)),
        [each for each in all_held if f"{each.league} {each.season}" in seasons],
        also_credits=[database.credit()] if pinned else [],
        notes=[f"{each['matrix_id']} was fitted earlier, on {each['trained_on']}." for each in pinned],
    )


def league_matrices(database: Database, recipe: str) -> list[str]:
    """Each league's, then each tournament's, then the pooled one."""
    return database.column(
        "select matrix_id from xt_recipes "
        "where recipe = $recipe and (scope = 'pooled' or scope in (select league from coverage)) "
        "order by scope = 'pooled', scope in (select league from coverage where is_tournament), scope",
        {"recipe": recipe},
    )
