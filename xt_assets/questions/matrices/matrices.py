"""Finding a published matrix from what was typed."""

from typing import Annotated

from xt_assets.questions.database import Database
from xt_assets.questions.request import LeagueOption, Option, Request, SeasonOption
from xt_resources.competitions import find_league, find_season
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.text import slug

HOW_NAMED = "An id, a recipe, an imported name, or recipe:league:season with any part left out."


class CompareMatricesRequest(Request):
    """Say how two matrices differ and how far their top players overlap, as `xt matrix compare` does."""

    first: Annotated[str, Option(HOW_NAMED, is_argument=True)]
    second: Annotated[str, Option("The same. Differences are the second less the first.", is_argument=True)]
    league: LeagueOption = None
    season: SeasonOption = None
    zones: Annotated[bool, Option("A row for each zone, not the summary.")] = False


def find_matrix(database: Database, typed: str | None) -> str:
    """The id meant by an id, a recipe, an imported name, or `recipe:league:season` with any part left out.

    With nothing typed it is the matrix that ranks players, and its recipe is the default recipe.
    """
    matrices = database.query("select matrix_id, recipe, scope from xt_recipes").rows
    ranking = database.ranking_matrix()
    if typed is None:
        if not ranking:
            raise XtError("No matrix rates players here yet. See xt status.")
        return ranking
    ids = {(recipe, scope): matrix_id for matrix_id, recipe, scope in matrices}
    if slug(typed) in ids.values():
        return slug(typed)
    recipes, leagues = {recipe for recipe, _ in ids}, database.column("select distinct league from coverage")
    recipe = next((recipe for (recipe, _), matrix_id in ids.items() if matrix_id == ranking), "calibrated")
    league = season = None
    for word in typed.split(":"):
        if slug(word) in recipes:
            recipe = slug(word)
        elif found := find_season(word):
            season = found
        elif found := find_league(word, leagues):
            league = found
        elif slug(word) != "pooled":
            raise unknown("matrix", word, [*recipes, *leagues, *ids.values()])
    if season and not league:
        if len(leagues) != 1:
            raise UsageError(
                f"Name the league too, as in {recipe}:{min(leagues, default='league')}:{season}."
            )
        league = leagues[0]
    scopes = [" ".join(filter(None, (league, season)))] if league else ["pooled", "imported", "kept"]
    for scope in scopes:
        if (recipe, scope) in ids:
            return str(ids[recipe, scope])
    raise unknown(
        f"{recipe} matrix", scopes[0], [scope.replace(" ", ":") for name, scope in ids if name == recipe]
    )
