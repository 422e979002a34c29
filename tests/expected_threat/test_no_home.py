"""Valuing a frame by the reference models."""

import pandas as pd
import polars as pl
import pytest

import expected_threat as xt

# A pass out wide, a cross, a headed goal, and a kick-off given away.
PLAY = pl.DataFrame(
    [
        ("Reds", 1, "Pass", "yes", 60, 30, 90, 8, None),
        ("Reds", 4, "cross", "yes", 90, 8, 99, 33, None),
        ("Reds", 6, "shot", "yes", 99, 33, None, None, "Header"),
        ("Blues", 40, "yellow card", "no", None, None, None, None, None),
        ("Blues", 60, "kick off", "no", 52.5, 34, 30, 30, None),
        ("Reds", 63, "shot", "no", 75, 38, None, None, None),
    ],
    ["team_id", "seconds", "type", "success", "start_x", "start_y", "end_x", "end_y", "body_part"],
    orient="row",
    strict=False,
)


@pytest.fixture(autouse=True)
def nowhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert not list(tmp_path.iterdir())


def test_a_matrix_needs_no_home():
    into_the_box = pl.DataFrame({"start_x": [90], "start_y": [8], "end_x": [99], "end_y": [33]})
    plain, crossed = (
        xt.matrix().rate(each).item() for each in (into_the_box, into_the_box.with_columns(is_cross=True))
    )
    assert 0.03 < crossed < plain / 2 < 0.25
    assert xt.matrix("Singh").grid().shape == (12, 16) and "CC BY 4.0" in xt.matrix().caption.credit
    with pytest.raises(xt.UsageError, match="singh"):
        xt.matrix("sing")


def test_each_row_of_play_gets_its_values():
    values = xt.value_actions(PLAY)
    assert values["xt"].is_not_null().to_list() == [True, True, False, False, False, False]
    header, long_shot = values["xg"].drop_nulls()
    assert 0.01 < long_shot < 0.06 and 0.15 < header < 0.6
    added = values["goals_added"]
    assert added[4] < 0 < added[0] < added[1] and added[3] is None
    assert "Wyscout" in values.caption.credit
    in_pandas = xt.value_actions(PLAY.to_pandas().set_axis(list("abcdef")))
    pd.testing.assert_frame_equal(in_pandas, values.to_pandas().set_axis(list("abcdef")))
    assert xt.value_actions(PLAY.clear()).shape == (0, 3)


def test_spadl_is_valued_much_as_our_own_actions_are(home):
    match = home.sql("select min(match_id) from matches").item()
    ours, spadl = home.actions(match=match), home.spadl(match=match, left_to_right=True)
    both = spadl.hstack(xt.value_actions(spadl)).join(
        xt.value_actions(ours).with_columns(original_event_id=ours["action_no"]), on="original_event_id"
    )
    assert (
        min(both.select(pl.corr(name, f"{name}_right") for name in ("xt", "xg", "goals_added")).row(0)) > 0.9
    )
    with pytest.raises(xt.UsageError, match="left_to_right"):
        xt.value_actions(home.spadl(match=match))


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (PLAY.drop("seconds"), "has no seconds"),
        (PLAY.with_columns(type=pl.lit("pas")), "pass"),
        (PLAY.with_columns(team_id=pl.int_range(6)), "more than two teams"),
        (PLAY.with_columns(seconds=pl.col("seconds") * -10), "clock runs back at row 4"),
        (PLAY.with_columns(team_id=pl.col("team_id").shift()), "Row 0 has no team_id"),
    ],
)
def test_what_is_no_run_of_play_is_refused(frame, message):
    with pytest.raises(xt.UsageError, match=message):
        xt.value_actions(frame)
