import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xt_resources.zones import LAYOUTS, grid, make_zones

layouts = st.sampled_from(list(LAYOUTS.values())) | st.builds(grid, st.integers(1, 40), st.integers(1, 30))


@given(layouts, st.integers(0, 1000))
def test_every_point_is_in_exactly_one_zone(zones, seed):
    random = np.random.default_rng(seed)
    x, y = (np.append(random.uniform(0, lines[-1], 200), random.choice(lines, 200)) for lines in zones.lines)
    x0, x1, y0, y1 = zones.bounds[:, :, None]
    inside = (x0 <= x) & ((x < x1) | (x1 == 105)) & (y0 <= y) & ((y < y1) | (y1 == 68))
    assert (inside.sum(axis=0) == 1).all()
    assert (zones.locate(x, y) == inside.argmax(axis=0)).all()


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ({"back": (0, 60, 0, 68), "front": (50, 105, 0, 68)}, "'back' and 'front' overlap"),
        ({"back": (0, 50, 0, 68), "front": (60, 105, 0, 68)}, "gap beside 'back' and 'front': x 50 to 60"),
        ({"all": (0, 120, 0, 80)}, "'all' must be"),
        ("1000x1000", "1 to 1200 zones"),
        ("0x5", "1 to 1200 zones"),
        ("juego de posision", "Nearest: juego-de-posicion"),
    ],
)
def test_a_bad_layout_is_refused_by_name(layout, cause):
    with pytest.raises(ValueError, match=cause):
        make_zones(layout)


def test_layouts_as_people_type_them():
    assert {make_zones(typed).grid_shape for typed in ("16x12", "16 X 12", "16×12", "16 by 12")} == {(16, 12)}
    assert len(make_zones("Juego de Posición")) == 30
