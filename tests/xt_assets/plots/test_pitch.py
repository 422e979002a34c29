from io import BytesIO

import numpy as np
import pytest
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.image import imread

from xt_assets.plots.pitch import needs_upright, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.stages.threat.matrix import zone_rows
from xt_resources.zones import LAYOUTS, grid


def red_at(sheet, panel):
    """The middle of the red pixels, from 0 to 1 across the pitch's picture and from 0 to 1 up it."""
    picture = BytesIO()
    sheet.settle()
    sheet.figure.savefig(picture, dpi=sheet.figure.dpi)
    picture.seek(0)
    pixels = imread(picture)[::-1]
    up, across = np.nonzero((pixels[..., 0] > 0.9) & (pixels[..., 1] < 0.1))
    return panel.axes.transAxes.inverted().transform((across.mean(), up.mean()))


@pytest.mark.parametrize("mark", ["zone", "arrow"])
@pytest.mark.parametrize("upright", [False, True])
def test_the_right_wing_is_on_the_attackers_right(mark, upright):
    sheet = Sheet("", "", "")
    (panel,) = pitches(sheet, upright=upright)
    if mark == "arrow":
        panel.arrow((85, 6), (100, 6), 3, color="red")
    else:
        zones = zone_rows(grid(6, 6))
        corner = ((zones["x1"] == 105) & (zones["y0"] == 0)).to_numpy().astype(float)
        panel.fill(zones, corner, ScalarMappable(Normalize(0, 1), ListedColormap(["white", "red"])))
    across, up = red_at(sheet, panel)
    assert across > 0.8
    assert up > 0.8 if upright else up < 0.2


def test_a_pitch_is_stood_upright_only_for_zones_too_small_for_their_values():
    assert not needs_upright(zone_rows(grid(16, 12)), ["0.01"] * 192)
    assert needs_upright(zone_rows(LAYOUTS["fine"]), ["6.3"] * len(LAYOUTS["fine"]))
