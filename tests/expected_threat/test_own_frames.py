"""A user's own moves and values."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import expected_threat as xt

POINTS = ["start_x", "start_y", "end_x", "end_y"]


def moves(*rows):
    return pl.DataFrame(rows, POINTS, orient="row", strict=False)


@pytest.fixture(scope="module")
def quarters(tmp_path_factory):
    """Its own half is worth 0.01 on the right and 0.02 on the left, and the other half 0.1 and 0.4."""
    folder = tmp_path_factory.mktemp("quarters")
    (folder / "quarters.csv").write_text("0.01,0.1\n0.02,0.4\n")
    return xt.open(folder / "home").import_matrix(folder / "quarters.csv")


@pytest.mark.parametrize(
    "fixture", ["simulated_home", pytest.param("whoscored_home", marks=pytest.mark.slow)]
)
def test_rating_our_own_completed_moves_gives_their_xt(request, fixture):
    home = xt.open(request.getfixturevalue(fixture))
    ours = home.sql(
        "from actions where success and type in ('pass', 'carry', 'take_on') and season = '2022-23'"
    )
    assert ours["xt"].count() > 50_000
    assert home.matrix().rate(ours).equals(ours["xt"])


@pytest.mark.parametrize(
    ("coordinates", "right_back_to_left_wing"),
    [
        ("metres", (0, 0, 105, 68)),
        ("opta", (49, 49, 51, 51)),
        ("wyscout", (49, 51, 51, 49)),
        ("StatsBomb", (59, 41, 61, 39)),
    ],
)
def test_each_providers_coordinates(quarters, coordinates, right_back_to_left_wing):
    assert quarters.rate(moves(right_back_to_left_wing), coordinates).item() == pytest.approx(0.39)


def test_pandas_keeps_its_index_and_a_missing_coordinate_has_no_value(quarters):
    frame = pd.DataFrame(
        {
            "start_x": [10, np.nan, 10, 10, 90],
            "start_y": pd.array([10, 10, None, 10, 60], dtype="Int64"),
            "end_x": [" 90", 90, 90.0, "", 10],
            "end_y": np.float32(10),
            "other": [object()] * 5,
        },
        index=[7, 7, 3, 1, 0],
    )
    expected = pd.Series([0.09, np.nan, np.nan, np.nan, -0.39], frame.index, name="xt")
    pd.testing.assert_series_equal(quarters.rate(frame), expected)
    assert quarters.rate(moves((10, 10, None, None)).lazy()).to_list() == [None]
    assert quarters.rate(moves()).is_empty()
    assert quarters.grid().tolist() == [[0.01, 0.1], [0.02, 0.4]]


def test_a_point_off_the_pitch_is_refused_unless_clipped(quarters):
    off = moves((1, 1, 2, 2), (-1, 10, 118, 75), (None, 70, 1, 1))
    with pytest.raises(xt.UsageError, match="2 of 3 moves are off a 105 x 68 pitch, such as row 1"):
        quarters.rate(off)
    assert quarters.rate(off, clip=True).to_list() == [0, pytest.approx(0.39), None]


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (moves((1, 1, 2, 2)).drop("end_y"), "has no end_y"),
        (moves(("1,5", 1, 2, 2)), "has '1,5'"),
        (moves((np.inf, 1, 2, 2)), "has 'inf'"),
        (moves(([1], 1, 2, 2)), "must hold numbers"),
        ([1, 1, 2, 2], "not a list"),
    ],
)
def test_what_is_no_frame_of_moves_is_refused(quarters, frame, message):
    with pytest.raises(xt.UsageError, match=message):
        quarters.rate(frame)


def test_our_rated_gain_brought_as_ones_own_is_our_leaderboard(home):
    actions = home.actions(league="simulated-north", season="2022-23")
    filters = {"league": "simulated-north", "limit": None}
    ours = home.top(season="2022-23", **filters).drop("metric", "matrix_id", "^estimate.*$")
    by_action = actions.select("action_no", game_id="match_id", value="rated_xt").to_pandas()
    for own in (home.rate_players(actions, "rated_xt", **filters), home.rate_players(by_action, **filters)):
        assert_frame_equal(own.select(ours.columns), ours, check_dtypes=False)
        assert not own.caption.notes


def test_own_values_are_of_the_latest_season_that_they_cover_in_that_league_and_strays_are_counted(home):
    played = home.sql("from appearances where (league = 'simulated-north') = (season = '2022-23')")
    values = pl.concat(
        [played["match_id", "player_id"], played.select("match_id", player_id=0).head(2)],
        how="vertical_relaxed",
    )
    own = home.rate_players(values.with_columns(value=1), league="simulated-north")
    assert own["season"].unique().item() == "2022-23"
    assert own.caption.notes[-1].endswith(": 2.")
