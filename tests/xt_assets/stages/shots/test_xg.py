import numpy as np
import polars as pl
import pytest

from tests.played import (
    beside_understat,
    move,
    own_xg,
    played_from,
    premier_league,
    recorded_xg,
    simulated,
)
from xt_assets.stages.learning.scores import HeldOut
from xt_assets.stages.shots.evaluation import evaluate_xg
from xt_assets.stages.shots.features import TERMS, shot_features
from xt_assets.stages.shots.model import fit_xg, is_enough, predict_xg, value_shots
from xt_assets.stages.shots.ratings import shot_ratings
from xt_resources.competitions import TOP_FIVE, Partition


@pytest.fixture(scope="module")
def model():
    return fit_xg(shot_features(simulated().actions))


def xg(model, **shot):
    return value_shots(model, shot_features(move((1, "shot", shot))))["xg"].item()


def test_nearer_and_straighter_is_better_and_a_penalty_is_about_three_in_four(model):
    assert xg(model, start_x=100, start_y=34) > xg(model, start_x=92, start_y=34) > xg(model, start_x=75)
    assert xg(model, start_x=98, start_y=34) > xg(model, start_x=98, start_y=15)
    assert 0.65 < xg(model, start_x=94, start_y=34, restart="penalty") < 0.85


def test_every_shot_gets_a_value_and_the_providers_own_comes_first(model):
    assert 0 < xg(model, start_x=None, start_y=None) < 0.3
    assert 0 < xg(model, start_x=105, start_y=34) < 1
    assert xg(model, recorded_xg=0.42) == xg({}, recorded_xg=0.42) == 0.42
    assert value_shots({}, shot_features(move((1, "shot")))).is_empty()


def test_corners_that_went_straight_in_teach_the_model_nothing():
    shots = shot_features(simulated().actions)
    corner = shot_features(
        move((1, "shot", {"restart": "corner", "start_x": 105, "start_y": 0, "success": True}))
    )
    assert predict_xg(fit_xg(pl.concat([shots, *[corner] * 100]), "logistic"), corner) < 0.1


def test_features_know_nothing_of_the_result_or_of_what_came_after():
    actions = simulated().actions[:1500]
    features = shot_features(actions)[TERMS]
    for number, row in enumerate((actions["type"] == "shot").arg_true()):
        changed = actions[row].with_columns(
            success=~pl.col("success"), shot_result=pl.lit("post"), end_x=1.0, end_y=1.0
        )
        known = shot_features(pl.concat([actions[:row], changed]))[TERMS]
        assert known.row(-1) == pytest.approx(features.row(number))
    assert features.height > 10


def test_the_lead_up_skips_the_carry_and_stays_within_the_period():
    through = (1, "pass", {"is_through_ball": True})
    assert shot_features(move(through, (2, "carry"), (2, "shot")))["after_through_ball"].item() == 1
    assert shot_features(move(through, (2, "shot", {"period": 2})))["after_through_ball"].item() == 0


def test_a_few_matches_are_too_few():
    shots = shot_features(simulated().actions)
    assert is_enough(shots)
    assert not is_enough(shots[:100])
    assert evaluate_xg(shots[:100]) is None


def test_held_out_xg_is_calibrated():
    scores, calibration = evaluate_xg(shot_features(simulated().actions))
    fitted = {row["metric"]: row for row in scores.filter(variant="fitted").to_dicts()}
    assert fitted["auc"]["low"] > 0.65
    assert fitted["predicted_over_observed"]["low"] < 1 < fitted["predicted_over_observed"]["high"]
    assert calibration["n"].sum() == fitted["brier"]["n"]


def test_ratings_add_up():
    matches, appearances, actions = simulated()
    values = own_xg(actions)
    _, players, _, teams = shot_ratings(actions, values, matches, appearances)
    total = values["xg"].sum()
    assert [players["xg"].sum(), teams["xg"].sum(), teams["xg_against"].sum()] == pytest.approx([total] * 3)
    penalties = actions.filter(restart="penalty").join(values, on=["match_id", "action_no"])["xg"].sum()
    assert penalties > 0
    assert players["npxg"].sum() == pytest.approx(total - penalties)
    assert 0.4 * total < players["xa"].sum() < players["npxg"].sum()
    own_goals = actions.filter(type="own_goal").height
    assert players["goals"].sum() + own_goals == (matches["home_goals"] + matches["away_goals"]).sum()


def test_without_xg_the_totals_are_null_and_the_shots_still_count():
    matches, appearances, actions = simulated()
    for table in shot_ratings(actions, recorded_xg(actions), matches, appearances):
        assert table["xg"].is_null().all()
        assert table["npxg_per90"].is_null().all()
        assert table["shots"].sum() == actions.filter(type="shot").height


def test_npxg_and_xa_agree_with_understat(real_data):
    matches, appearances, actions = premier_league(real_data)
    players = shot_ratings(actions, own_xg(actions), matches, appearances)[1]
    both = beside_understat(real_data, players, appearances)
    assert np.corrcoef(both["npxg"], both["npxG"])[0, 1] >= 0.97
    assert np.corrcoef(both["xa"], both["xA"])[0, 1] >= 0.95


def test_four_wyscout_leagues_predict_the_fifth(open_tables):
    shots = {
        league: shot_features(played_from(open_tables("wyscout")[Partition(league, "2017-18")]()).actions)
        for league in TOP_FIVE
    }
    england = shots.pop("premier-league")
    chances = predict_xg(fit_xg(pl.concat(shots.values())), england)
    figures = HeldOut(england["match_id"], england["goal"].to_numpy()).figures(chances)
    assert figures["auc"][0] >= 0.79
    assert figures["brier"][0] <= 0.084
