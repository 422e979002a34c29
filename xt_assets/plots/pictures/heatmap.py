"""Where a player or a team has the ball."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from scipy.ndimage import zoom

from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.charts.player import heat_of
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.players.touches import TouchMap
from xt_assets.questions.words import counted
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

_SHADES = 14
_THIRDS = ("Own third", "Middle third", "Final third")


def heatmap(subject: Subject, answer: TouchMap) -> Sheet:
    counts, touches = answer.touches, answer.touches.sum()
    whose = "" if subject.kind == "team" else f"{subject.teams}. "
    sheet = Sheet(
        f"heatmap {subject.name[:40]} {subject.occasion}",
        f"{subject.name}: heat map",
        f"{whose}{subject.when}. Where {counted(touches, 'touch', 'touches')} were made.",
    )
    thirds = counts.reshape(len(_THIRDS), -1).sum(axis=1) / touches
    sheet.figures({third: f"{share:.0%}" for third, share in zip(_THIRDS, thirds, strict=True)})
    (panel,) = pitches(sheet)
    heat, metres = heat_of(counts)
    # Contours through the cells themselves would have corners.
    fine = zoom(heat / 100, 6, mode="reflect", grid_mode=True).clip(0, 1)
    x, y = np.linspace(0, PITCH_LENGTH, fine.shape[0]), np.linspace(0, PITCH_WIDTH, fine.shape[1])
    colours = ScalarMappable(Normalize(0, 1), theme.amounts_of(subject.teams).resampled(_SHADES))
    levels, shades = np.linspace(0, 1.0001, _SHADES + 1), colours.get_cmap()(np.arange(_SHADES))
    limits = panel.axes.axis()
    panel.axes.contourf(x, y, fine.T, levels[1:], colors=shades[1:], zorder=1)
    panel.axes.axis(limits)
    direction(sheet)
    sheet.colour_key(colours, "", lambda value: "Most touches" if value else "Fewest", ticks=[0, 1])
    return sheet.finish(answer.caption, f"Smoothed over about {metres:.0f} metres.")
