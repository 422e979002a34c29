"""A matrix and its parts, drawn on its own zones."""

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from xt_assets.plots.pictures.surfaces import (
    described,
    finish,
    plain_scale,
    read_fitted,
    read_matrix,
    scale_key,
    threat_scale,
    within,
)
from xt_assets.plots.pitch import BOUNDS, columns_for, direction, least_for, needs_upright, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import INNER, theme
from xt_assets.questions.charts.zones import percent
from xt_assets.questions.database import Database
from xt_assets.questions.words import counted
from xt_assets.stages.threat.matrix import XtMatrix
from xt_resources.errors import UsageError
from xt_resources.tables.matches import PITCH_LENGTH


def draw_values(sheet: Sheet, zones: pl.DataFrame, column: str, colours: ScalarMappable, label: str) -> str:
    """Draw one pitch with its chances written in, and return a note if some would not fit."""
    labels = [percent(chance) for chance in zones[column]]
    upright = needs_upright(zones, labels) and sheet.is_tall
    (panel,) = pitches(sheet, upright=upright, least=least_for(zones, labels))
    all_fit = panel.number(zones, labels, panel.fill(zones, zones[column].to_numpy(), colours))
    direction(sheet, upright=upright)
    scale_key(sheet, colours, label)
    return "" if all_fit else "The smallest zones have no room for their values."


def values(database: Database, matrix_id: str) -> Sheet:
    matrix = read_matrix(database, matrix_id)
    sheet = Sheet(
        f"matrix {matrix_id}",
        f"Expected Threat: {described(matrix)}",
        f"The chance of scoring{within(matrix)} from each zone, in percent.",
    )
    note = draw_values(sheet, matrix.zones, "xt", threat_scale(matrix.zones["xt"].to_numpy()), "xT")
    return finish(sheet, database, [matrix_id], note)


def threat_against(database: Database, matrix_id: str) -> Sheet:
    matrix = read_fitted(database, matrix_id, "threat against")
    sheet = Sheet(
        f"threat-against {matrix_id}",
        f"Threat against: {described(matrix)}",
        f"The xT that a team on the ball in each zone can expect to hand its opponent{within(matrix)}, in percent.",
    )
    colours = plain_scale(matrix.zones["threat_against"].to_numpy())
    note = draw_values(sheet, matrix.zones, "threat_against", colours, "Threat against")
    return finish(sheet, database, [matrix_id], note)


def probabilities(database: Database, matrix_id: str) -> Sheet:
    matrix = read_fitted(database, matrix_id, "probabilities")
    sheet = Sheet(
        f"probabilities {matrix_id}",
        f"Move, shoot or score: {described(matrix)}",
        "The three chances that xT is built from. Each pitch has its own scale.",
    )
    # A zone with no shots has no conversion rate, which is not the same as one of 0.
    zones = matrix.zones.with_columns(
        goal_probability=pl.when(pl.col("shot_probability") > 0).then("goal_probability")
    )
    parts = {"move": "Move: the ball is moved and kept", "shot": "Shot: the action is a shot"}
    parts["goal"] = "Goal: a shot from here scores"
    columns = columns_for(sheet, len(parts), 1)
    panels = pitches(
        sheet, list(parts.values()), columns, width=5.4 if columns == 1 else INNER, least=0.9, below=0.4
    )
    for panel, part in zip(panels, parts, strict=True):
        chances = zones[f"{part}_probability"].to_numpy()
        panel.fill(zones, chances, colours := plain_scale(chances))
        panel.key(colours, lambda value: f"{100 * value:g}%", ticks=MaxNLocator(5))
    direction(sheet)
    has_gaps = zones["goal_probability"].has_nulls()
    return finish(
        sheet,
        database,
        [matrix_id],
        "Grey zones had no shots. A zone with few shots has an unreliable rate." if has_gaps else "",
    )


def transitions(database: Database, matrix_id: str, start: int | tuple[float, float]) -> Sheet:
    """From a zone's number, or from the zone that holds a point."""
    matrix = read_fitted(database, matrix_id, "transitions")
    zone = start if isinstance(start, int) else int(XtMatrix.of(matrix).zones.locate(*np.array(start)))
    if not 0 <= zone < matrix.zones.height:
        raise UsageError(f"{matrix_id} has zones 0 to {matrix.zones.height - 1}, and no zone {zone}.")
    ends = database.frame(
        "select to_zone as zone, probability from xt_transitions where matrix_id = $id and zone = $zone",
        {"id": matrix_id, "zone": zone},
    )
    chances = matrix.zones.join(ends, on="zone", how="left", maintain_order="left")["probability"].fill_null(
        0
    )
    origin = matrix.zones.row(zone, named=True)
    moved, shot = origin["move_probability"], origin["shot_probability"]
    sheet = Sheet(
        f"transitions {matrix_id} zone {zone}",
        f"Where the ball goes: {described(matrix)}",
        f"Of the actions in the outlined zone, {moved:.0%} move the ball, {shot:.0%} are shots and "
        f"{max(1 - moved - shot, 0):.0%} lose it. Each figure is the percentage that end in that zone.",
    )
    zones = matrix.zones
    labels = [f"{100 * chance:.{int(chance < 0.0995)}f}" if chance >= 0.005 else "" for chance in chances]
    # A large zone collects more passes only for being large.
    density = (100 * chances / ((zones["x1"] - zones["x0"]) * (zones["y1"] - zones["y0"]))).to_numpy()
    colours, upright = plain_scale(density), needs_upright(zones, labels)
    deepest = zones.filter(chances >= 0.001)["x0"].to_numpy().min(initial=origin["x0"])
    upright = upright and (not sheet.shape or deepest > PITCH_LENGTH / 3)
    (panel,) = pitches(
        sheet, upright=upright, from_x=deepest, least=0.6 if upright else least_for(zones, labels)
    )
    panel.number(zones, labels, panel.fill(zones, density, colours))
    direction(sheet, upright=upright)
    scale_key(sheet, colours, "Share of actions for every 100 m², so that zones of any size compare")
    x0, x1, y0, y1 = (origin[edge] for edge in BOUNDS)
    outline = Rectangle(
        panel.at(x0, y0), *panel.at(x1 - x0, y1 - y0), fill=False, color=theme.accent, lw=2.5, zorder=4
    )
    panel.axes.add_patch(outline)
    return finish(
        sheet,
        database,
        [matrix_id],
        f"Zone {zone}: {counted(origin['moves'], 'move')} counted. Shares under 0.5% are not written.",
    )
