"""A matrix and its parts, drawn on its own zones."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm, LogNorm, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import LogLocator, MaxNLocator

from xt_assets.plots.pitch import BOUNDS, direction, needs_upright, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import AMOUNTS, DIFFERENCES, RED, styled
from xt_assets.plots.text import signed
from xt_assets.questions.database import Database
from xt_assets.questions.surfaces import fitted_on, league_matrices, matrix_name, read_recipe
from xt_assets.questions.words import counted, scope_name
from xt_assets.stages.threat.compare import compare
from xt_assets.stages.threat.matrix import Matrix, Parts
from xt_resources.errors import UsageError, XtError
from xt_resources.zones import Zones

MOST_HORIZONS = 8
# Metres up the middle of the pitch, where small pitches give their values.
_LANDMARKS = np.array([53.0, 74.0, 94.0])


def _percent(chance: float) -> str:
    value = 100 * chance
    size = abs(value)
    return f"{value:.{0 if size >= 9.95 or size < 0.005 else 1 if size >= 0.995 else 2}f}"


def _plain_scale(values: np.ndarray) -> ScalarMappable:
    return ScalarMappable(Normalize(0, np.nanmax(values, initial=0) or 0.01), AMOUNTS)


def _threat_scale(values: np.ndarray) -> ScalarMappable:
    """By logarithm, or the goalmouth would leave the rest of the pitch one colour."""
    top = max(values.max(), 0.001)
    return ScalarMappable(LogNorm(np.clip(values.min(), top / 3000, top / 10), top, clip=True), AMOUNTS)


def _key(sheet: Sheet, colours: ScalarMappable, label: str) -> None:
    is_log = isinstance(colours.norm, LogNorm)
    sheet.colour_key(
        colours,
        f"{label} (log scale)" if is_log else label,
        lambda value: f"{100 * value:g}%",
        ticks=LogLocator(subs=(1, 3)) if is_log else MaxNLocator(6),
    )


def _described(matrix: Parts) -> str:
    return f"{matrix.about('recipe')}, {scope_name(matrix.about('scope'))}"


def _within(matrix: Parts) -> str:
    if matrix.about("scope") == "imported":
        return ""
    return f" within {counted(Matrix.of(matrix).recipe.horizon, 'action')}"


def _read(database: Database, matrix_id: str) -> Parts:
    """Its zones and its recipe."""
    zones, recipes = (
        database.frame(f"from {table} where matrix_id = $id order by all", {"id": matrix_id})
        for table in ("xt_matrices", "xt_recipes")
    )
    return Parts(zones, pl.DataFrame(), pl.DataFrame(), recipes)


def _finish(sheet: Sheet, database: Database, matrix_ids: Sequence[str], *notes: str) -> Sheet:
    caption = fitted_on(database, matrix_ids)
    basis = f"{'Matrices' if len(matrix_ids) > 1 else 'Matrix'}: {caption.subject}."
    return sheet.finish(caption, *notes, basis=basis, covers="Fitted on")


def _fitted(database: Database, matrix_id: str, part: str) -> Parts:
    matrix = _read(database, matrix_id)
    if matrix.zones["move_probability"].is_null().all():
        raise XtError(f"{matrix_id} was imported, so it has values and no {part}. Name a fitted matrix.")
    return matrix


def _with_values(sheet: Sheet, zones: pl.DataFrame, column: str, colours: ScalarMappable, label: str) -> str:
    """One pitch with its chances written in. Returns a note if some would not fit."""
    labels = [_percent(chance) for chance in zones[column]]
    upright = needs_upright(zones, labels)
    (panel,) = pitches(sheet, upright=upright)
    all_fit = panel.number(zones, labels, panel.fill(zones, zones[column].to_numpy(), colours))
    direction(sheet, upright=upright)
    _key(sheet, colours, label)
    return "" if all_fit else "The smallest zones have no room for their values."


@styled()
def values(database: Database, matrix_id: str) -> Sheet:
    matrix = _read(database, matrix_id)
    sheet = Sheet(
        f"matrix {matrix_id}",
        f"Expected Threat: {_described(matrix)}",
        f"The chance of scoring{_within(matrix)} from each zone, in percent.",
    )
    note = _with_values(sheet, matrix.zones, "xt", _threat_scale(matrix.zones["xt"].to_numpy()), "xT")
    return _finish(sheet, database, [matrix_id], note)


@styled()
def threat_against(database: Database, matrix_id: str) -> Sheet:
    matrix = _fitted(database, matrix_id, "threat against")
    sheet = Sheet(
        f"threat-against {matrix_id}",
        f"Threat against: {_described(matrix)}",
        f"The xT that a team on the ball in each zone can expect to hand its opponent{_within(matrix)}, in percent.",
    )
    colours = _plain_scale(matrix.zones["threat_against"].to_numpy())
    note = _with_values(sheet, matrix.zones, "threat_against", colours, "Threat against")
    return _finish(sheet, database, [matrix_id], note)


def _side_by_side(sheet: Sheet, surfaces: Sequence[tuple[str, pl.DataFrame]]) -> None:
    colours = _threat_scale(np.concatenate([zones["xt"] for _, zones in surfaces]))
    panels = pitches(sheet, [heading for heading, _ in surfaces], min(len(surfaces), 2))
    for panel, (_, zones) in zip(panels, surfaces, strict=True):
        threat = zones["xt"].to_numpy()
        panel.fill(zones, threat, colours)
        # Colours alone cannot tell surfaces this alike apart.
        for x, zone in zip(
            _LANDMARKS, Zones(tuple(zones[BOUNDS].rows())).locate(_LANDMARKS, np.full(3, 34)), strict=True
        ):
            panel.tag(x, 34, f"{_percent(threat[zone])}%")
    direction(sheet)
    _key(sheet, colours, "xT")


@styled()
def leagues(database: Database, matrix_id: str) -> Sheet:
    """Each league's matrix under this matrix's recipe, then the pooled one."""
    recipe = _fitted(database, matrix_id, "leagues").about("recipe")
    ids = league_matrices(database, recipe) or [matrix_id]
    matrices = [_read(database, each) for each in ids]
    sheet = Sheet(
        f"leagues {recipe}",
        f"Expected Threat by league: {recipe}",
        f"The chance of scoring{_within(matrices[0])} from each zone, on one scale.",
    )
    names = [scope_name(matrix.about("scope")) for matrix in matrices]
    _side_by_side(sheet, [(n[0].upper() + n[1:], m.zones) for n, m in zip(names, matrices, strict=True)])
    return _finish(sheet, database, ids)


@styled()
def horizons(database: Database, matrix_id: str) -> Sheet:
    matrix = _fitted(database, matrix_id, "horizons")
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
        f"Threat at each horizon: {_described(matrix)}",
        "With one action, only a shot can score. Each further one spreads the threat.",
    )
    zones = matrix.zones.drop("xt")
    _side_by_side(
        sheet,
        [(f"Within {counted(n, 'action')}", zones.join(steps.filter(horizon=n), on="zone")) for n in shown],
    )
    return _finish(sheet, database, [matrix_id])


@styled()
def probabilities(database: Database, matrix_id: str) -> Sheet:
    matrix = _fitted(database, matrix_id, "probabilities")
    sheet = Sheet(
        f"probabilities {matrix_id}",
        f"Move, shoot or score: {_described(matrix)}",
        "The three chances that xT is built from. Each pitch has its own scale.",
    )
    # A zone with no shots has no conversion rate, which is not the same as one of 0.
    zones = matrix.zones.with_columns(
        goal_probability=pl.when(pl.col("shot_probability") > 0).then("goal_probability")
    )
    for part, heading in (
        ("move", "Move: an action here moves the ball and keeps it"),
        ("shot", "Shot: an action here is a shot"),
        ("goal", "Goal: a shot from here scores"),
    ):
        chances = zones[f"{part}_probability"].to_numpy()
        colours = _plain_scale(chances)
        (panel,) = pitches(sheet, [heading], width=5.4)
        panel.fill(zones, chances, colours)
        bar = sheet.figure.colorbar(colours, panel.axes.inset_axes((1.03, 0.035, 0.025, 0.93)))
        bar.ax.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")
        bar.ax.spines["outline"].set_visible(False)
        direction(sheet, width=5.4)
    has_gaps = zones["goal_probability"].has_nulls()
    return _finish(
        sheet,
        database,
        [matrix_id],
        "Grey zones had no shots. A zone with few shots has an unreliable rate." if has_gaps else "",
    )


@styled()
def transitions(database: Database, matrix_id: str, start: int | tuple[float, float]) -> Sheet:
    """From a zone's number, or from the zone that holds a point."""
    matrix = _fitted(database, matrix_id, "transitions")
    zone = start if isinstance(start, int) else int(Matrix.of(matrix).zones.locate(*np.array(start)))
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
        f"Where the ball goes: {_described(matrix)}",
        f"Of the actions in the zone outlined in orange, {moved:.0%} move the ball, {shot:.0%} are shots and "
        f"{max(1 - moved - shot, 0):.0%} lose it. Each figure is the percentage that end in that zone.",
    )
    zones = matrix.zones
    labels = [f"{100 * chance:.{int(chance < 0.0995)}f}" if chance >= 0.005 else "" for chance in chances]
    # A large zone collects more passes only for being large.
    density = (100 * chances / ((zones["x1"] - zones["x0"]) * (zones["y1"] - zones["y0"]))).to_numpy()
    colours, upright = _plain_scale(density), needs_upright(zones, labels)
    deepest = zones.filter(chances >= 0.001)["x0"].to_numpy().min(initial=origin["x0"])
    (panel,) = pitches(sheet, upright=upright, from_x=deepest)
    panel.number(zones, labels, panel.fill(zones, density, colours))
    direction(sheet, upright=upright)
    _key(sheet, colours, "Share of actions for every 100 m², so that zones of any size compare")
    x0, x1, y0, y1 = (origin[edge] for edge in BOUNDS)
    outline = Rectangle(
        panel.at(x0, y0), *panel.at(x1 - x0, y1 - y0), fill=False, color=RED, lw=2.5, zorder=4
    )
    panel.axes.add_patch(outline)
    return _finish(
        sheet,
        database,
        [matrix_id],
        f"Zone {zone}: {counted(origin['moves'], 'move')} counted. Shares under 0.5% are not written.",
    )


@styled()
def difference(database: Database, first_id: str, second_id: str) -> Sheet:
    first, second = _read(database, first_id), _read(database, second_id)
    zones = compare(first.zones, second.zones)
    sheet = Sheet(
        f"difference {first_id} {second_id}",
        "The difference between two matrices",
        f"B ({_described(second)}) less A ({_described(first)}). Blue is higher in B.",
    )
    for heading, amounts, unit in (
        ("Absolute difference", 100 * zones["difference"].to_numpy(), "xT, in percentage points"),
        ("Percentage difference", zones["percent"].to_numpy(), "B less A, as a percentage of A"),
    ):
        # A few extreme zones would otherwise leave all the others white.
        known = np.abs(amounts[np.isfinite(amounts)])
        reach = (np.quantile(known, 0.95) if known.any() else 0) or known.max(initial=0) or 1
        ticks = MaxNLocator(6, symmetric=True).tick_values(-reach, reach)
        colours = ScalarMappable(CenteredNorm(0, ticks[-1]), DIFFERENCES)
        (panel,) = pitches(sheet, [heading])
        faces = panel.fill(zones, amounts, colours)
        places = 0 if reach >= 10 else 1 if reach >= 0.5 else 2
        labels = [
            signed(amount, places if abs(amount) < 10 else 0) if np.isfinite(amount) else ""
            for amount in amounts
        ]
        if not needs_upright(zones, labels):
            panel.number(zones, labels, faces)
        direction(sheet)
        sheet.colour_key(
            colours,
            unit,
            lambda value: f"{round(value, 6):+,g}".replace("-", "−") if abs(value) > 1e-9 else "0",
            ticks=ticks,
            extend="both",
        )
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
