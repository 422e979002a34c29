"""The rules of line breaks and pressing, and fairness to players who were filmed less."""

import numpy as np
import polars as pl
import pytest

from xt_assets.stages.passing.frames import corrected
from xt_assets.stages.pressure.lines import pass_lines
from xt_assets.stages.pressure.pressing import with_outcomes
from xt_assets.stages.pressure.surroundings import surroundings
from xt_assets.stages.ratings.intervals import rating_sums
from xt_assets.stages.totals import only_where_recorded, player_totals

MIDFIELD = [(55, 18), (56, 29), (55, 39), (54, 50)]
DEFENCE = [(72, 16), (73, 28), (73, 40), (72, 52)]


def framed(start, end, opponents=(*MIDFIELD, *DEFENCE), **more):
    row = {"match_id": 1, "action_no": 1, "success": True, "is_open_play": True, "is_cross": False}
    for name, places in (("opponents", opponents), ("teammates", [(63, 34), (45, 50)])):
        row |= {f"{name}_x": [float(x) for x, _ in places], f"{name}_y": [float(y) for _, y in places]}
    ends = dict(zip(("start_x", "start_y", "end_x", "end_y"), map(float, (*start, *end)), strict=True))
    return pl.DataFrame([row | ends | {"pass_height": "ground", "keeper_x": 100.0, "keeper_y": 34.0} | more])


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ((45, 34), (63, 34), (True, 4, True)),  # Through the midfield.
        ((45, 34), (53, 34), (False, 0, False)),  # Short of it.
        ((45, 60), (65, 62), (False, 4, False)),  # Round it.
        ((65, 57), (85, 55), (True, 4, False)),  # In behind the full-back.
        ((65, 64), (85, 64), (False, 4, False)),  # Down the touchline.
        ((63, 34), (45, 34), (False, 0, False)),  # Back through it.
    ],
)
def test_what_a_pass_does_to_two_banks_of_four(start, end, expected):
    assert pass_lines(framed(start, end)).row(0)[2:] == expected


@pytest.mark.parametrize("spoilt", [{"success": False}, {"is_cross": True}])
def test_a_failed_pass_or_a_cross_breaks_no_line(spoilt):
    assert pass_lines(framed((45, 34), (63, 34), **spoilt)).row(0)[2:] == (False, 0, False)


def test_opponents_one_behind_the_other_are_no_line():
    assert not pass_lines(framed((45, 34), (68, 34), [(50, 30), (60, 38)]))["is_line_breaking"][0]


def test_surroundings_tell_neither_the_length_nor_the_outcome():
    rng = np.random.default_rng(0)
    for _ in range(20):
        start, way, opponents = rng.uniform(20, 50, 2), rng.normal(size=2), rng.uniform(10, 60, (6, 2))
        blocked = surroundings(framed(start, start + way, opponents, success=False))
        assert blocked.equals(surroundings(framed(start, start + 15 * way, opponents)))


def test_a_frame_moves_only_the_chance_of_its_own_pass():
    free, shut = (
        surroundings(framed((45, 34), (63, 34), each)) for each in ([(80, 5)], [(47, 34), (62, 34)])
    )
    passes = pl.concat([free, shut, free.clear(1)]).with_columns(pressed=0.0)
    easy, hard, unframed = corrected(None, passes, np.full(3, 1.5))
    assert hard < unframed == 1.5 < easy


def test_a_pressure_wins_the_ball_only_if_that_comes_soon():
    half = {"match_id": 1, "period": 1}
    actions = pl.DataFrame(
        half | {"seconds": [9.0, 13.0, 40.0], "team_id": [1, 2, 2], "goal_difference": [1, -1, -1]}
    ).with_columns(in_possession=True)
    pressures = pl.DataFrame(half | {"seconds": [10.0, 30.0, 41.0], "team_id": [2, 2, 1]})
    found = with_outcomes(pressures, actions)["won_ball", "goal_difference"]
    assert found.rows() == [(True, -1), (False, -1), (False, 1)]


def test_a_rate_is_over_the_matches_that_record_it():
    """Each breaks three lines in every filmed match. Of their four matches, 4, 2, 1 and 0 are filmed."""
    played = {1: [1, 2, 3, 4], 2: [1, 2, 5, 6], 3: [1, 5, 6, 7], 4: [5, 6, 7, 8]}
    appearances = pl.DataFrame(
        [(match, 1, player, "midfielder", 90.0) for player, own in played.items() for match in own],
        ["match_id", "team_id", "player_id", "position", "minutes"],
        orient="row",
    )
    tallies = appearances.filter(pl.col("match_id") <= 4).select(
        "match_id", "player_id", line_breaking_passes=3.0
    )
    recorded = {"line_breaking_passes": pl.Series([1, 2, 3, 4])}
    by_match, by_season = only_where_recorded(*player_totals(appearances, tallies), recorded)
    assert by_season.sort("player_id")["line_breaking_passes_per90"].to_list() == [3, 3, 3, None]
    sums = rating_sums(by_match.with_columns(xt=0.0, team_touches=1, all_touches=2))
    ranked = sums.filter(metric="line_breaking_passes_per90")["player_id", "total", "minutes"]
    assert ranked.rows() == [(1, 12, 360), (2, 6, 180)]
