"""Surfaces beside each other: by league, by horizon, or as a difference."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm
from matplotlib.ticker import MaxNLocator

from xt_assets.plots.pictures.surfaces import (
    described,
    finish,
    read_fitted,
    read_matrix,
    scale_key,
    threat_scale,
    within,
)
from xt_assets.plots.pitch import BOUNDS, columns_for, direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.zones import percent
from xt_assets.questions.database import Database
from xt_assets.questions.matrices.surfaces import fitted_on, league_matrices, matrix_name, read_recipe
from xt_assets.questions.words import counted, scope_name, signed
from xt_assets.stages.threat.compare import compare
from xt_resources.zones import Zones

MOST_HORIZONS = 8
# Metres up the middle of the pitch, where small pitches give their values.
_LANDMARKS = np.array([53.0, 74.0, 94.0])


def _side_by_side(sheet: Sheet, surfaces: Sequence[tuple[str, pl.DataFrame]]) -> None:
    colours = threat_scale(np.concatenate([zones["xt"] for _, zones in surfaces]))
    panels = pitches(
        sheet, [heading for heading, _ in surfaces], columns_for(sheet, len(surfaces), 2), least=0.85
    )
    for panel, (_, zones) in zip(panels, surfaces, strict=True):
        threat = zones["xt"].to_numpy()
        panel.fill(zones, threat, colours)
        # Colours alone cannot tell surfaces this alike apart.
        for x, zone in zip(
            _LANDMARKS, Zones(tuple(zones[BOUNDS].rows())).locate(_LANDMARKS, np.full(3, 34)), strict=True
        ):
            panel.tag(x, 34, f"{percent(threat[zone])}%", is_above=panel.scale > 1.9 or x != _LANDMARKS[1])
    direction(sheet)
    scale_key(sheet, colours, "xT")


def leagues(database: Database, matrix_id: str) -> Sheet:
    """Each league's matrix under this matrix's recipe, then the pooled one."""
    recipe = read_fitted(database, matrix_id, "leagues").about("recipe")
    ids = league_matrices(database, recipe) or [matrix_id]
    matrices = [read_matrix(database, each) for each in ids]
    sheet = Sheet(
        f"leagues {recipe}",
        f"Expected Threat by league: {recipe}",
        f"The chance of scoring{within(matrices[0])} from each zone, on one scale.",
    )
    names = [scope_name(matrix.about("scope")) for matrix in matrices]
    _side_by_side(sheet, [(n[0].upper() + n[1:], m.zones) for n, m in zip(names, matrices, strict=True)])
    return finish(sheet, database, ids)


def horizons(database: Database, matrix_id: str) -> Sheet:
    matrix = read_fitted(database, matrix_id, "horizons")
    steps = database.frame(
        "select horizon, zone, xt from xt_horizons where matrix_id = $id", {"id": matrix_id}
    )
    held = steps["horizon"].unique().sort().to_list()
    shown = held
    if len(held) > MOST_HORIZONS:  # The surface changes most in the first few actions.
        later = np.geomspace(5, len(held), MOST_HORIZONS - 4).round().astype(int)
        shown = held[:4] + [held[at - 1] for at in later]
    sheet = Sheet(
        f"horizons {matrix_id}",
        f"Threat at each horizon: {described(matrix)}",
        "With one action, only a shot can score. Each further one spreads the threat.",
    )
    zones = matrix.zones.drop("xt")
    _side_by_side(
        sheet,
        [(f"Within {counted(n, 'action')}", zones.join(steps.filter(horizon=n), on="zone")) for n in shown],
    )
    return finish(sheet, database, [matrix_id])


def difference(database: Database, first_id: str, second_id: str) -> Sheet:
    first, second = read_matrix(database, first_id), read_matrix(database, second_id)
    zones = compare(first.zones, second.zones)
    sheet = Sheet(
        f"difference {first_id} {second_id}",
        "The difference between two matrices",
        f"B ({described(second)}) less A ({described(first)}).",
    )
    headings = ("Absolute difference", "Percentage difference")
    absolute, relative = pitches(sheet, headings, columns_for(sheet, 2, 1), below=0.58)
    for panel, amounts, unit in (
        (absolute, 100 * zones["difference"].to_numpy(), "B less A, in percentage points"),
        (relative, zones["percent"].to_numpy(), "B less A, as a percentage of A"),
    ):
        # A few extreme zones would otherwise leave all the others white.
        known = np.abs(amounts[np.isfinite(amounts)])
        reach = (np.quantile(known, 0.95) if known.any() else 0) or known.max(initial=0) or 1
        ticks = MaxNLocator(6, symmetric=True).tick_values(-reach, reach)
        colours = ScalarMappable(CenteredNorm(0, ticks[-1]), theme.differences)
        faces = panel.fill(zones, amounts, colours)
        places = 0 if reach >= 10 else 1 if reach >= 0.5 else 2
        labels = [
            signed(amount, places if abs(amount) < 10 else 0) if np.isfinite(amount) else ""
            for amount in amounts
        ]
        if panel.has_room(zones, labels):
            panel.number(zones, labels, faces)
        panel.key(
            colours,
            lambda value: f"{round(value, 6):+,g}".replace("-", "−") if abs(value) > 1e-9 else "0",
            unit,
            ticks=ticks if panel.scale > 3 else [ticks[0], 0, ticks[-1]],
            extend="both",
        )
    direction(sheet)
    a, b = (matrix_name(read_recipe(database, each)) for each in (first_id, second_id))
    return sheet.finish(
        fitted_on(database, [first_id, second_id]),
        ""
        if first.zones[BOUNDS].equals(second.zones[BOUNDS])
        else "The zones differ, so stripes show where one matrix steps up before the other.",
        "Grey zones are 0 in A, so they have no percentage." if zones["percent"].has_nulls() else "",
        basis=f"Matrix A: {a}. Matrix B: {b}.",
        covers="Fitted on",
    )
