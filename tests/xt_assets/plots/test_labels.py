import numpy as np
import pytest

from tests.xt_assets.plots.tidiness import faults
from xt_assets.plots.fitting import fitted
from xt_assets.plots.labels import label_points
from xt_assets.plots.sheet import Sheet


def crowd(seed):
    """Half of the dots are in a huddle, which may be against an edge."""
    chance, sheet = np.random.default_rng(seed), Sheet("", "A title", "")
    x, y = np.r_[chance.random((8, 2)), chance.normal(chance.random(2), 0.05, (8, 2))].clip(0, 1).T
    axes = sheet.axes(0, 0, sheet.inner, 4)
    axes.set_axis_off()
    sheet.advance(4.2)
    names = [f"{'Name'[: chance.integers(2, 5)] * 2} {at}" for at in range(len(x))]
    label_points(sheet, axes, x, y, np.full(len(x), 50), names)
    return sheet


@pytest.mark.parametrize("seed", range(4))
def test_crowded_dots_are_all_named_beyond_doubt(seed):
    figure = fitted(lambda: crowd(seed)).figure
    assert len(figure.axes[0].texts) == 16 and faults(figure) == []


def test_the_check_finds_each_kind_of_fault():
    sheet = fitted(lambda: crowd(0))
    sheet.write(sheet.inner, -1, "Runs off the edge")
    sheet.write(0, -sheet.top + 0.45, "Pale", color="#eeeeee")
    first, second = sheet.figure.axes[0].texts[:2]
    first.xyann, second.xyann = (0, 0), (0, 60)
    found = " ".join(faults(sheet.figure))
    for fault in ("is clipped", "'A title' covers 'Pale'", "lost on its background", "hides a dot"):
        assert fault in found
