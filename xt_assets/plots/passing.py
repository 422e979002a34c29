"""Passes completed against those expected, by where they started."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm

from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.reading import NO_MATRIX, frame
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import DIFFERENCES, styled
from xt_assets.plots.text import counted, signed
from xt_assets.questions.database import Database
from xt_assets.stages.threat.matrix import zone_rows
from xt_resources.errors import XtError
from xt_resources.zones import grid

FEWEST_PASSES = 20
_ZONES = grid(6, 3)
_PASSES = """
select start_x, start_y, success, xpass
from actions
where type = 'pass' and xpass is not null and start_x is not null and start_y is not null
    and league = coalesce($league, league) and season = $season
    and coalesce(team_id = $team, true) and ($player is null or player_id = $player)
"""


def _draw(sheet: Sheet, zones: pl.DataFrame, database: Database, method: str) -> Sheet:
    """From each zone's `passes`, `error` and `standard_error`."""
    passes, error, spread = zones["passes", "error", "standard_error"].to_numpy().T
    error = np.where(passes >= FEWEST_PASSES, error, np.nan)
    # The floor keeps a difference of half a point from looking dramatic.
    reach = 5 * np.ceil(np.nanmax(np.abs(error), initial=1) / 5 + 0.2)
    colours = ScalarMappable(CenteredNorm(0, reach), DIFFERENCES)
    labels = [
        (f"{signed(points, 1)}{'*' if abs(points) > 2 * noise else ''}\n" if np.isfinite(points) else "")
        + f"({count:,.0f})"
        for count, points, noise in zip(passes, error, spread, strict=True)
    ]
    (panel,) = pitches(sheet)
    panel.number(zones, labels, panel.fill(zones, error, colours), most=11.5)
    direction(sheet)
    sheet.colour_key(
        colours,
        "Completed less expected, for every 100 passes",
        lambda value: signed(value, 0),
        ticks=[-reach, 0, reach],
    )
    grey = f" Grey zones have under {FEWEST_PASSES}." if np.isnan(error).any() else ""
    return sheet.finish(
        f"Passes from the zone are in brackets.{grey} * is more than two standard errors from 0. {method}",
        NO_MATRIX,
        database.credit(),
    )


@styled()
def against_expectation(
    database: Database, spell: dict[str, Any], team_id: int | None = None, player_id: int | None = None
) -> Sheet:
    passes = frame(
        database, _PASSES, league=spell["league"], season=spell["season"], team=team_id, player=player_id
    )
    if passes.is_empty():
        raise XtError("No pass there has an expected completion. Add more matches, and run xt build.")
    chance, surplus = pl.col("xpass"), pl.col("success") - pl.col("xpass")
    by_zone = (
        passes.with_columns(zone=_ZONES.locate(*passes["start_x", "start_y"].to_numpy().T))
        .group_by("zone")
        .agg(
            passes=pl.len(),
            error=100 * surplus.mean(),
            standard_error=100 * (chance * (1 - chance)).sum().sqrt() / pl.len(),
        )
    )
    completed, expected = passes["success", "xpass"].mean().row(0)
    sheet = Sheet(
        f"passing {spell['name']}",
        f"{spell['who']}: passing against expectation",
        f"{spell['when']}. {completed:.1%} of {counted(passes.height, 'pass', 'passes')} were "
        f"completed, where {expected:.1%} was expected.",
    )
    zones = zone_rows(_ZONES).join(by_zone, on="zone", how="left").with_columns(pl.col("passes").fill_null(0))
    return _draw(sheet, zones, database, "Each pass is judged by a model that never saw its match.")


@styled()
def held_out(database: Database) -> Sheet:
    zones = frame(database, "from xpass_by_zone order by zone")
    if zones.is_empty():
        raise XtError("Expected passing has no held-out scores here. Run xt evaluate.")
    sheet = Sheet(
        "passing held-out",
        "Expected passing: the model's error by zone",
        f"{counted(sum(zones['passes']), 'pass', 'passes')} from matches later than those it was fitted on.",
    )
    return _draw(sheet, zones, database, "")
