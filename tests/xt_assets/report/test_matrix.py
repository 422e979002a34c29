"""The matrix explorer, in a real browser."""

import pytest
from pytest import approx

from tests.command import query
from tests.reader import last_match, with_report


@pytest.mark.parametrize("width", [1280, 375])
def test_the_slider_and_two_clicks_value_a_move_on_the_right_flank(reader, home, width):
    league = last_match(home)["league"]
    reader.page.set_viewport_size({"width": width, "height": 900})
    reader.open(home, "matrix.html").set(recipe="singh", scope=league)
    for x, y in ((68, 3), (95, 31)):
        pitch = reader.page.locator("#surface .lines > rect").first
        pitch.scroll_into_view_if_needed()
        box = pitch.bounding_box()
        # Attacking to the right, the right touchline is at the bottom; attacking up, it is on the right.
        across, down = (x / 105, 1 - y / 68) if width > 700 else (1 - y / 68, 1 - x / 105)
        reader.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        reader.settled()
    for horizon in (2, 5):
        start, end = query(
            home.root,
            "select xt_horizons.xt from xt_horizons inner join xt_matrices using (matrix_id, zone) "
            "where recipe = 'singh' and scope = ? and horizon = ? "
            "and (68 between x0 and x1 and 3 between y0 and y1 "
            "or 95 between x0 and x1 and 31 between y0 and y1) order by x0",
            *(league, horizon),
        )["xt"]
        shown = reader.set(horizon=horizon).page.locator("#move b, #move strong").all_inner_texts()
        assert list(map(float, shown)) == approx([start, end, end - start], abs=0.000051)


def test_an_imported_matrix_has_no_horizons_and_leagues_own_matrices_are_not_ranked_together(reader, edited):
    home = edited(
        "update xt_recipes set scope = 'imported', matches = null where recipe = 'singh' and scope = 'pooled'",
        "delete from xt_horizons where matrix_id like 'singh%'",
        "update team_ratings set matrix_id = league",
    )
    with_report(home, "matrices", "teams.lists")
    reader.open(home, "matrix.html#recipe=singh&scope=imported&horizon=2&from=95_31")
    zone = "from xt_matrices where 95 between x0 and x1 and 31 between y0 and y1"
    expected = query(home.root, f"{zone} and recipe = 'singh' and scope = 'pooled'")["xt"].item()
    assert float(reader.text("#move b")) == approx(expected, abs=0.000051)
    assert reader.page.is_disabled("[name=horizon]")

    assert set(reader.open(home, "teams.html").column("#")) == {"–"}
    assert reader.set(league=last_match(home)["league"]).column("#") == [*"12345678"]
