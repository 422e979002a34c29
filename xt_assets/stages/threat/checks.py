"""Asset checks on matrices, and their pictures in the Dagster UI."""

import base64
import io

import numpy as np
import polars as pl

from xt_assets.stages.step import Inputs
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH
from xt_resources.zones import Zones

# From the least threat to the most.
_COLOURS = np.array([(247, 251, 255), (107, 174, 214), (8, 48, 107)])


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
    """A picture of each matrix, attacking left to right, a pixel to half a metre."""
    from PIL import Image

    pictures: dict[str, str | float] = {}
    x, y = np.meshgrid(np.arange(0.25, PITCH_LENGTH, 0.5), np.arange(PITCH_WIDTH - 0.25, 0, -0.5))
    for matrix_id, zones in _matrices(inputs).items():
        xt = zones["xt"].to_numpy()
        shade = np.sqrt(xt / max(xt.max(), 1e-9))
        colours = np.column_stack([np.interp(shade, [0, 0.5, 1], channel) for channel in _COLOURS.T])
        pixels = colours.astype(np.uint8)[
            Zones(tuple(zones.select("x0", "x1", "y0", "y1").rows())).locate(x, y)
        ]
        Image.fromarray(pixels).save(png := io.BytesIO(), "png")
        picture = f"![{matrix_id}](data:image/png;base64,{base64.b64encode(png.getvalue()).decode()})"
        pictures[zones["recipe"][0]] = (
            f"{picture}\n\n{matrix_id}, attacking left to right. Darkest: {xt.max():.3f}"
        )
    return pictures
