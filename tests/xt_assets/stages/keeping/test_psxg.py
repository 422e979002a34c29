import polars as pl
import pytest

from tests.command import query
from tests.played import move, own_xg, played_from, simulated
from xt_assets.stages.keeping.model import describe_shots, fit_psxg, value_shots
from xt_assets.stages.keeping.ratings import keeper_ratings
from xt_resources.competitions import Partition

KEY = ["match_id", "action_no"]


def own_psxg(actions, xg):
    shots = describe_shots(actions, xg)
    return value_shots(fit_psxg(shots), shots)


@pytest.fixture(scope="module")
def season():
    actions = simulated().actions
    return actions, own_xg(actions)


@pytest.fixture(scope="module")
def model(season):
    return fit_psxg(describe_shots(*season))


def valued(model, *shots):
    usual = {"shot_result": "saved", "start_x": 92.0, "start_y": 34.0, "goal_z": 0.5}
    actions = move(*((9, "shot", usual | shot) for shot in shots))
    return value_shots(model, describe_shots(actions, actions.select(*KEY, xg=0.15)))["psxg"].to_list()


def test_a_corner_of_the_goal_is_worth_more_than_its_middle_whatever_came_of_the_shot(model):
    goal = {"shot_result": "goal", "success": True}
    middle, left, right, scored = valued(
        model, {"goal_y": 0.0}, {"goal_y": 3.2}, {"goal_y": -3.2}, goal | {"goal_y": 3.2}
    )
    assert 0 < 1.3 * middle < left == right == scored < 1


def test_a_shot_that_needed_no_save_is_worth_nothing(model):
    assert (
        valued(model, *({"shot_result": result} for result in ("blocked", "off_target", "post"))) == [0] * 3
    )


def test_a_shot_with_no_place_is_worth_something_between(model):
    middle, unknown, wide = valued(model, {"goal_y": 0.0}, {"goal_z": None}, {"goal_y": 3.4})
    assert middle < unknown < wide


def test_places_given_only_for_goals_are_ignored(season):
    actions, xg = season
    leaking, bare = (actions.with_columns(pl.when(known).then("goal_y")) for known in ("success", False))
    assert own_psxg(leaking, xg).equals(found := own_psxg(bare, xg))
    assert found["psxg"].sum() == pytest.approx(actions.filter(type="shot")["success"].sum(), rel=0.01)


@pytest.mark.parametrize("untold", [["saved"], ["saved", "blocked"]])
def test_there_is_none_where_saves_cannot_be_told_from_misses(season, model, untold):
    actions, xg = season
    result = pl.col("shot_result").replace(untold, "off_target")
    assert value_shots(model, describe_shots(actions.with_columns(shot_result=result), xg)).is_empty()


def test_it_is_published_scored_and_ranks_only_keepers(simulated_home):
    assert (
        query(simulated_home, "select count(*) from actions where (type = 'shot') = (psxg is null)").item()
        == 0
    )
    ranked = "select distinct role from leaderboards join metrics using (metric) where is_keepers_only"
    assert query(simulated_home, ranked).rows() == [("goalkeeper",)]
    scores = query(simulated_home, "from model_scores where model = 'psxg'")
    auc = dict(scores.filter(metric="auc").select("variant", "value").rows())
    assert auc["fitted"] > auc["unplaced"]
    assert scores.filter(metric="predicted_over_observed")["value"].is_between(0.95, 1.05).all()


def test_de_gea_prevented_most_goals_in_2017_18(open_tables):
    matches, appearances, actions = played_from(
        open_tables("wyscout")[Partition("premier-league", "2017-18")]()
    )
    _, keepers, _, _ = keeper_ratings(actions, own_psxg(actions, own_xg(actions)), matches, appearances)
    best = keepers.sort("goals_prevented").row(-1, named=True)
    assert appearances.filter(player_id=best["player_id"])["player"][0] == "David de Gea"
    assert 10 < best["goals_prevented"] < 20
    assert best["punches"] is None
