"""What each action of a match adds to the rating `xt`, so that a timeline ends at the team's total."""

import polars as pl

from xt_assets.questions.database import Database
from xt_assets.stages.ratings.threat import COLUMNS
from xt_assets.stages.threat.matrix import Matrix, Parts
from xt_assets.stages.threat.moves import with_outcomes
from xt_assets.stages.threat.values import is_rated


def _gain(database: Database, matrix_id: str | None) -> pl.Expr:
    if matrix_id is None:
        return pl.lit(None, pl.Float64)
    zones, recipes = (
        database.frame(f"from {table} where matrix_id = $id", {"id": matrix_id})
        for table in ("xt_matrices", "xt_recipes")
    )
    matrix = Matrix.of(Parts(zones, pl.DataFrame(), pl.DataFrame(), recipes))
    return pl.when(is_rated(matrix)).then(pl.col("xt").clip(lower_bound=0))


def rated_actions(database: Database, match_ids: list[int]) -> pl.DataFrame:
    """The matches' actions, with `gain`. Each league may have its own matrix, and so its own rule."""
    actions = database.frame(
        f"select {', '.join(COLUMNS)}, seconds, actions.xt, matrix_id "
        "from actions left join team_match_ratings using (match_id, team_id) "
        "where match_id in (select unnest($ids)) order by match_id, action_no",
        {"ids": match_ids},
    )
    return pl.concat(
        with_outcomes(rows).with_columns(gain=_gain(database, matrix_id))
        for (matrix_id,), rows in actions.partition_by("matrix_id", as_dict=True).items()
    )
