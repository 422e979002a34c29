"""Passes completed against those expected, by where they started."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm

from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.answer import Answer
from xt_assets.questions.lookup.subjects import ZoneMap
from xt_assets.questions.words import counted, signed

FEWEST_PASSES = 20


def _draw(sheet: Sheet, answer: Answer, method: str, covers: str) -> Sheet:
    """From each zone's `passes`, `error` and `standard_error`."""
    zones = answer.frame()
    passes, error, spread = zones["passes", "error", "standard_error"].to_numpy().T
    error = np.where(passes >= FEWEST_PASSES, error, np.nan)
    # The floor keeps a difference of half a point from looking dramatic.
    reach = 5 * np.ceil(np.nanmax(np.abs(error), initial=1) / 5 + 0.2)
    colours = ScalarMappable(CenteredNorm(0, reach), theme.differences)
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
        answer.caption,
        f"Passes from the zone are in brackets.{grey} * is more than two standard errors from 0. {method}",
        covers=covers,
    )


def against_expectation(answer: ZoneMap) -> Sheet:
    who = answer.caption.subject
    passes, completed, expected = answer.frame()["passes", "completed", "expected"].sum().row(0)
    sheet = Sheet(
        f"passing {who[:60]} {answer.occasion}",
        f"{who}: passing against expectation",
        f"{answer.when}. {completed / passes:.1%} of {counted(passes, 'pass', 'passes')} were "
        f"completed, where {expected / passes:.1%} was expected.",
    )
    return _draw(sheet, answer, "Each pass is judged by a model that never saw its match.", "Covers")


def held_out(answer: Answer) -> Sheet:
    passes = sum(zone["passes"] for zone in answer.records())
    sheet = Sheet(
        "passing held-out",
        "Expected passing: the model's error by zone",
        f"{counted(passes, 'pass', 'passes')} from matches later than those it was fitted on.",
    )
    return _draw(sheet, answer, "", "Held out from")
