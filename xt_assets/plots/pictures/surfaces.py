"""What the pictures of matrices share: reading one, its scale of colours, and its words."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import LogLocator, MaxNLocator

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.zones import matrix_scale
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.surfaces import fitted_on
from xt_assets.questions.words import counted, scope_name
from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_resources.errors import XtError


def plain_scale(values: np.ndarray) -> ScalarMappable:
    return ScalarMappable(Normalize(0, np.nanmax(values, initial=0) or 0.01), theme.amounts)


def threat_scale(values: np.ndarray) -> ScalarMappable:
    return ScalarMappable(LogNorm(*matrix_scale(values.flat), clip=True), theme.amounts)


def scale_key(sheet: Sheet, colours: ScalarMappable, label: str) -> None:
    is_log = isinstance(colours.norm, LogNorm)
    sheet.colour_key(
        colours,
        f"{label} (log scale)" if is_log else label,
        lambda value: f"{100 * value:g}%",
        ticks=LogLocator(subs=(1, 3)) if is_log else MaxNLocator(6),
    )


def described(matrix: Parts) -> str:
    return f"{matrix.about('recipe')}, {scope_name(matrix.about('scope'))}"


def within(matrix: Parts) -> str:
    if matrix.about("scope") == "imported":
        return ""
    return f" within {counted(XtMatrix.of(matrix).recipe.horizon, 'action')}"


def read_matrix(database: Database, matrix_id: str) -> Parts:
    """Its zones and its recipe."""
    zones, recipes = (
        database.frame(f"from {table} where matrix_id = $id order by all", {"id": matrix_id})
        for table in ("xt_matrices", "xt_recipes")
    )
    return Parts(zones, pl.DataFrame(), pl.DataFrame(), recipes)


def finish(sheet: Sheet, database: Database, matrix_ids: Sequence[str], *notes: str) -> Sheet:
    caption = fitted_on(database, matrix_ids)
    basis = f"{'Matrices' if len(matrix_ids) > 1 else 'Matrix'}: {caption.subject}."
    return sheet.finish(caption, *notes, basis=basis, covers="Fitted on")


def read_fitted(database: Database, matrix_id: str, part: str) -> Parts:
    matrix = read_matrix(database, matrix_id)
    if matrix.zones["move_probability"].is_null().all():
        raise XtError(f"{matrix_id} was imported, so it has values and no {part}. Name a fitted matrix.")
    return matrix
