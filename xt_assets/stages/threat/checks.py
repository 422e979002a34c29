"""Asset checks on matrices, and their pictures in the Dagster UI."""

import polars as pl

from xt_assets.stages.step import Inputs
from xt_assets.stages.threat.picture import matrix_picture
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH


def _matrices(inputs: Inputs) -> dict[str, pl.DataFrame]:
    by_id = inputs.read(inputs.written).partition_by("matrix_id", as_dict=True)
    return {str(matrix_id): zones for (matrix_id,), zones in by_id.items()}


def matrix_shape(inputs: Inputs) -> list[str]:
    """A matrix covers the pitch with chances, which are highest in the third attacked."""
    faults = []
    for matrix_id, zones in _matrices(inputs).items():
        area = ((zones["x1"] - zones["x0"]) * (zones["y1"] - zones["y0"])).sum()
        if abs(float(area) - PITCH_LENGTH * PITCH_WIDTH) > 0.01 or not zones["xt"].is_between(0, 1).all():
            faults.append(f"{matrix_id} does not cover the pitch with values from 0 to 1")
        elif zones.top_k(1, by=["xt", "x1"])["x1"][0] <= PITCH_LENGTH * 2 / 3:
            faults.append(f"{matrix_id} does not peak in the third attacked")
    return faults


def describe_matrices(inputs: Inputs) -> dict[str, str | float]:
    """Draw each matrix for the Dagster UI, as Markdown."""
    return {
        zones["recipe"][0]: f"![{matrix_id}]({matrix_picture(zones)})\n\n{matrix_id}"
        for matrix_id, zones in _matrices(inputs).items()
    }
