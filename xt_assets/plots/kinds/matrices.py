"""The kinds that draw a matrix, or how well a model does."""

import re

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.matrices import find_matrix
from xt_assets.questions.models import scores
from xt_resources.errors import UsageError
from xt_resources.ratings import spell_metric


def _zone_or_point(typed: str | int | tuple[float, float]) -> int | tuple[float, float]:
    if re.fullmatch(r"\d{1,9}", text := str(typed).strip()):
        return int(text)
    point = re.fullmatch(r"[\s(\[]*(\d+(?:\.\d*)?)[\s,;]+(\d+(?:\.\d*)?)[\s)\]]*", text)
    if not point or float(point[1]) > 105 or float(point[2]) > 68:
        raise UsageError(
            f"--zone {typed!r} is neither a zone's number nor X,Y on a 105 x 68 m pitch, such as 80,20."
        )
    return float(point[1]), float(point[2])


@kind
def matrix(database: Database, matrix: str | None = None) -> Drawing:
    """A matrix, with its values."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return Drawing(lambda: matrices.values(database, matrix_id))


@kind
def leagues(database: Database, recipe: str | None = None) -> Drawing:
    """Each league's matrix, side by side."""
    matrix_id = find_matrix(database, recipe)
    from xt_assets.plots import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.leagues(database, matrix_id))


@kind
def difference(database: Database, a: str, b: str) -> Drawing:
    """Matrix B less matrix A, and that as a percentage of A."""
    ids = find_matrix(database, a), find_matrix(database, b)
    from xt_assets.plots import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.difference(database, *ids))


@kind
def threat_against(database: Database, matrix: str | None = None) -> Drawing:
    """The xT that a team risks handing its opponent from each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return Drawing(lambda: matrices.threat_against(database, matrix_id))


@kind
def probabilities(database: Database, matrix: str | None = None) -> Drawing:
    """Move, shot and goal probability in each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return Drawing(lambda: matrices.probabilities(database, matrix_id))


@kind
def transitions(
    database: Database, matrix: str | None = None, zone: str | int | tuple[float, float] = "80,20"
) -> Drawing:
    """Where the ball goes from one zone."""
    matrix_id, start = find_matrix(database, matrix), _zone_or_point(zone)
    from xt_assets.plots import matrices

    return Drawing(lambda: matrices.transitions(database, matrix_id, start))


@kind
def horizons(database: Database, matrix: str | None = None) -> Drawing:
    """The surface at each horizon."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.horizons(database, matrix_id))


@kind
def calibration(database: Database, model: str | None = None) -> Drawing:
    """Held-out predictions against what happened. Needs xt evaluate."""
    answer = scores.calibration(database, model and spell_metric(model))
    from xt_assets.plots.calibration import calibration

    return Drawing(lambda: calibration(answer))
