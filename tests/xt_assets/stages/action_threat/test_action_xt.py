import polars as pl
import pytest

from tests.played import move, own_xg, recorded_xg, simulated
from xt_assets.stages.action_threat.model import (
    action_xt_ratings,
    describe_moves,
    evaluate_action_xt,
    fit_action_xt,
    value_moves,
)

ENDS = {"end_x": 90.0, "end_y": 30.0}


@pytest.fixture(scope="module")
def moves():
    return describe_moves(simulated().actions, own_xg(simulated().actions))


def test_a_move_is_judged_by_the_next_shot_of_its_own_possession():
    actions = move(
        (20, "pass", ENDS),
        (21, "pass", ENDS | {"success": False}),
        (1, "recovery"),
        (1, "pass", ENDS),
        (2, "shot", {"recorded_xg": 0.1}),
        (3, "pass", ENDS),
        (2, "shot", {"recorded_xg": 0.4}),
        (3, "carry", ENDS),
    )
    described = describe_moves(actions, recorded_xg(actions))
    assert described.select("action_no", "next_xg").rows() == [(1, None), (4, 0.1), (6, 0.4), (8, None)]


def test_it_is_a_level_that_rises_towards_goal(moves):
    valued = moves.with_columns(value_moves(fit_action_xt(moves), moves)["action_xt"])
    assert valued["action_xt"].is_between(0, 1, closed="none").all()
    near, far = (
        valued.filter(where)["action_xt"].mean() for where in (pl.col("to_goal") < 15, pl.col("to_goal") > 60)
    )
    assert near > 3 * far


def test_it_is_calibrated_on_held_out_matches(moves):
    scores, _ = evaluate_action_xt(moves)
    value = {row["metric"]: row for row in scores.filter(variant="value").to_dicts()}
    assert value["predicted_over_observed"]["value"] == pytest.approx(1, abs=0.25)
    assert value["r_squared"]["low"] > 0


def test_ratings_count_open_play_without_crosses():
    matches, appearances, actions = simulated()
    values = actions.filter("success", type="pass").select("match_id", "action_no", action_xt=1.0)
    rated = actions.filter("success", "is_open_play", type="pass", is_cross=False).height
    assert [
        table["action_xt"].sum() for table in action_xt_ratings(actions, values, matches, appearances)
    ] == [rated] * 4


def test_without_xg_or_with_one_match_there_is_no_model(moves):
    actions = simulated().actions
    assert fit_action_xt(describe_moves(actions, recorded_xg(actions))) == {}
    assert fit_action_xt(moves[:800]) == {}
    assert evaluate_action_xt(moves[:800]) is None
