"""Our solver and our exports against socceraction's, on socceraction's own actions."""

import json
from pathlib import Path

import numpy as np
import polars as pl

from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.grids import as_grid
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import zones_of
from xt_assets.stages.threat.solver import Chain
from xt_resources.settings.models import BUILT_IN_RECIPES, Recipe

TYPES = {"pass": "pass", "cross": "pass", "dribble": "carry", "shot": "shot"}


def _in_the_middle(along: int, across: int) -> dict[str, pl.Expr]:
    """They break a tie on a zone's edge by rounding error, so each point is moved to the middle of their zone."""
    return {
        f"{end}_{axis}": (
            (pl.col(f"{end}_{axis}").cast(float) / size * zones).floor().clip(0, zones - 1) + 0.5
        )
        * size
        / zones
        for end in ("start", "end")
        for axis, size, zones in (("x", 105, along), ("y", 68, across))
    }


def differences(folder: Path, exported: XtMatrix) -> tuple[float, float]:
    """The largest difference between the converged surfaces, and between two valuations under `exported`."""
    recipe = Recipe.model_validate(BUILT_IN_RECIPES["singh"] | {"horizon": "converged"})
    theirs = pl.read_csv(folder / "actions.csv", infer_schema_length=0).with_row_index("action_no")
    actions = theirs.select(
        "action_no",
        **_in_the_middle(16, 12),
        match_id=1,
        type=pl.col("type_name").replace_strict(TYPES, default="other"),
        success=pl.col("result_name") == "success",
        is_open_play=True,
        is_cross=False,
        lost_x=np.nan,
        lost_y=np.nan,
    )
    by_match, shots = count_zones(actions, recipe)
    xt = Chain(MatchCounts.of(by_match, shots.with_columns(xg=0.0), recipe).total(), recipe).xt()[:, 0]
    ours = as_grid(XtMatrix("singh", recipe, recipe.layout, xt, xt))[::-1]
    points = theirs.select(**_in_the_middle(*exported.zones.grid_shape))
    start, end = (exported.xt[zones_of(points, exported.zones, point)] for point in ("start", "end"))
    rated = pl.read_csv(folder / "rated.csv", schema_overrides={"xt": pl.Float64})["xt"].to_numpy()
    return np.abs(ours - json.loads((folder / "surface.json").read_bytes())).max(), np.nanmax(
        np.abs(end - start - rated)
    )
