"""The kinds that draw a matrix, or how well a model does."""

import re
from typing import Annotated

from xt_assets.plots.drawing import Drawing, kind
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.matrices import HOW_NAMED, find_matrix
from xt_assets.questions.models import scores
from xt_assets.questions.request import Option, Request
from xt_resources.errors import UsageError
from xt_resources.ratings import spell_metric

_RANKING = "Default: the one that ranks players."


def _zone_or_point(typed: str | int | tuple[float, float]) -> int | tuple[float, float]:
    if re.fullmatch(r"\d{1,9}", text := str(typed).strip()):
        return int(text)
    point = re.fullmatch(r"[\s(\[]*(\d+(?:\.\d*)?)[\s,;]+(\d+(?:\.\d*)?)[\s)\]]*", text)
    if not point or float(point[1]) > 105 or float(point[2]) > 68:
        raise UsageError(
            f"--zone {typed!r} is neither a zone's number nor X,Y on a 105 x 68 m pitch, such as 80,20."
        )
    return float(point[1]), float(point[2])


class MatrixPlot(Request):
    matrix: Annotated[str | None, Option(f"{HOW_NAMED} {_RANKING}", is_argument=True)] = None


@kind(MatrixPlot)
def matrix(database: Database, asked: MatrixPlot) -> Drawing:
    """A matrix, with its values."""
    matrix_id = find_matrix(database, asked.matrix)
    from xt_assets.plots.pictures import matrices

    return Drawing(lambda: matrices.values(database, matrix_id))


class LeaguesPlot(Request):
    recipe: Annotated[str | None, Option(_RANKING, is_argument=True)] = None


@kind(LeaguesPlot)
def leagues(database: Database, asked: LeaguesPlot) -> Drawing:
    """Each league's matrix, side by side."""
    matrix_id = find_matrix(database, asked.recipe)
    from xt_assets.plots.pictures import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.leagues(database, matrix_id))


class DifferencePlot(Request):
    a: Annotated[str, Option(HOW_NAMED, is_argument=True)]
    b: Annotated[str, Option("Another, on any zones.", is_argument=True)]


@kind(DifferencePlot)
def difference(database: Database, asked: DifferencePlot) -> Drawing:
    """Matrix B less matrix A, and that as a percentage of A."""
    ids = find_matrix(database, asked.a), find_matrix(database, asked.b)
    from xt_assets.plots.pictures import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.difference(database, *ids))


@kind(MatrixPlot)
def threat_against(database: Database, asked: MatrixPlot) -> Drawing:
    """The xT that a team risks handing its opponent from each zone."""
    matrix_id = find_matrix(database, asked.matrix)
    from xt_assets.plots.pictures import matrices

    return Drawing(lambda: matrices.threat_against(database, matrix_id))


@kind(MatrixPlot)
def probabilities(database: Database, asked: MatrixPlot) -> Drawing:
    """Move, shot and goal probability in each zone."""
    matrix_id = find_matrix(database, asked.matrix)
    from xt_assets.plots.pictures import matrices

    return Drawing(lambda: matrices.probabilities(database, matrix_id))


class TransitionsPlot(MatrixPlot):
    zone: Annotated[
        str | int | tuple[float, float],
        Option(
            "Its number, or a point X,Y in metres. Y = 0 is the right touchline.", flags=("--zone", "--from")
        ),
    ] = "80,20"


@kind(TransitionsPlot)
def transitions(database: Database, asked: TransitionsPlot) -> Drawing:
    """Where the ball goes from one zone."""
    matrix_id, start = find_matrix(database, asked.matrix), _zone_or_point(asked.zone)
    from xt_assets.plots.pictures import matrices

    return Drawing(lambda: matrices.transitions(database, matrix_id, start))


@kind(MatrixPlot)
def horizons(database: Database, asked: MatrixPlot) -> Drawing:
    """The surface at each horizon."""
    matrix_id = find_matrix(database, asked.matrix)
    from xt_assets.plots.pictures import matrix_comparisons

    return Drawing(lambda: matrix_comparisons.horizons(database, matrix_id))


class CalibrationPlot(Request):
    model: Annotated[
        str | None, Option("xt, xg, psxg, xpass, action_xt or state_value. Default: all.", is_argument=True)
    ] = None


@kind(CalibrationPlot)
def calibration(database: Database, asked: CalibrationPlot) -> Drawing:
    """Held-out predictions against what happened. Needs xt evaluate."""
    answer = scores.calibration(database, asked.model and spell_metric(asked.model))
    from xt_assets.plots.pictures.calibration import calibration

    return Drawing(lambda: calibration(answer))
