"""Which matrix rates whom."""

from functools import lru_cache

import polars as pl

from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_assets.stages.threat.store import Store
from xt_resources.errors import UsageError, XtError
from xt_resources.settings.models import Ratings


def choose_matrices(
    ratings: Ratings, pooled: Parts, leagues: Parts, store: Store
) -> dict[tuple[str, str], Parts]:
    """Matrices by their purpose and name in the table `rating_matrices`."""
    chosen = {("recipe", matrix.about("recipe")): matrix for matrix in (*store.imported(), *pooled.each())}
    if ratings.matrix == "league":
        own = (matrix for matrix in leagues.each() if matrix.about("recipe") == ratings.recipe)
        chosen |= {("league", matrix.about("scope")): matrix for matrix in own}
    if ratings.matrix not in ("pooled", "league"):
        try:
            chosen["ranking", ""] = store.find(ratings.matrix)
        except UsageError as error:
            raise XtError(f"In xt.toml, ratings.matrix: {error}") from error
    elif ("recipe", ratings.recipe) in chosen:
        chosen["ranking", ""] = chosen["recipe", ratings.recipe]
    return chosen


@lru_cache(maxsize=64)
def _parsed(stored: str) -> XtMatrix:
    return XtMatrix.of(Parts.from_json(stored))


class RatingMatrices:
    """The table `rating_matrices`, read back."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.stored = {(purpose, name): matrix for purpose, name, matrix in rows.rows()}

    def __bool__(self) -> bool:
        return ("ranking", "") in self.stored

    def _load(self, purpose: str, name: str) -> XtMatrix:
        return _parsed(self.stored[purpose, name])

    def ranking(self) -> XtMatrix:
        """The one matrix under which leagues are compared."""
        return self._load("ranking", "")

    def for_league(self, league: str) -> XtMatrix:
        """The matrix behind `actions.xt` and `player_ratings`."""
        return self._load("league", league) if ("league", league) in self.stored else self.ranking()

    def by_recipe(self) -> dict[str, XtMatrix]:
        return {name: self._load(purpose, name) for purpose, name in self.stored if purpose == "recipe"}
