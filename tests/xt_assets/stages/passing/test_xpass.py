import polars as pl
import pytest

from tests.played import premier_league, simulated
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.passing.evaluation import evaluate_xpass, late_matches
from xt_assets.stages.passing.features import describe_passes, with_geometry
from xt_assets.stages.passing.model import fit_trees, fit_xpass, value_passes
from xt_assets.stages.passing.ratings import pass_surplus, passing_ratings
from xt_resources.frames import conform, empty
from xt_resources.tables import passing as tables


@pytest.fixture(scope="module")
def passes():
    return describe_passes(simulated().actions, simulated().appearances)


@pytest.fixture(scope="module")
def model(passes):
    return fit_xpass(passes)


def xpass(model, actions, appearances=None):
    appearances = simulated().appearances if appearances is None else appearances
    return value_passes(model, describe_passes(actions, appearances))["xpass"]


def evaluate(matches, passes):
    is_late = pl.col("match_id").is_in(late_matches(matches))
    return evaluate_xpass(passes.filter(~is_late), passes.filter(is_late))


@pytest.mark.parametrize("factor", [0.05, 1.3, 20])
def test_lengthening_a_pass_along_its_direction_leaves_its_prediction_alone(model, factor):
    actions = simulated().actions
    longer = actions.with_columns(
        (pl.col(f"start_{axis}") + factor * (pl.col(f"end_{axis}") - pl.col(f"start_{axis}"))).alias(
            f"end_{axis}"
        )
        for axis in "xy"
    )
    assert xpass(model, longer).equals(xpass(model, actions))


def test_which_team_is_named_first_makes_no_difference_where_the_home_side_is_unknown(model):
    _, appearances, actions = simulated()
    one, other = (
        value_passes(model, describe_passes(each, appearances, set(actions["match_id"])))
        for each in (actions[:2000], actions[:2000].with_columns(~pl.col("is_home")))
    )
    assert one.equals(other)


def test_turning_a_pass_round_does_not(model):
    actions = simulated().actions[:1000]
    turned = actions.with_columns(end_x=2 * pl.col("start_x") - pl.col("end_x"))
    assert (xpass(model, turned) - xpass(model, actions)).abs().mean() > 0.01


def test_the_score_and_an_outfield_position_make_no_difference(model):
    _, appearances, actions = simulated()
    position = pl.when(position="goalkeeper").then("position").otherwise(pl.lit("forward"))
    changed = xpass(
        model, actions.with_columns(goal_difference=3), appearances.with_columns(position=position)
    )
    assert changed.equals(xpass(model, actions))


def test_a_missing_end_point_does_not_give_away_a_failure(passes):
    is_blanked = ~passes["completed"] & (passes["action_no"] % 3 == 0)
    blanked = passes.with_columns(direction=pl.when(~is_blanked).then("direction"))
    trees = fit_trees(blanked)
    without = trees.predict(with_geometry(passes.with_columns(direction=pl.lit(None, pl.Float32))))
    assert without.mean() == pytest.approx(passes["completed"].mean(), abs=0.02)
    assert trees.predict(with_geometry(blanked)).mean() == pytest.approx(passes["completed"].mean(), abs=0.01)


def test_a_match_is_scored_by_trees_that_never_saw_it(passes, model):
    is_ours = pl.Series(folds(passes["match_id"], len(model)) == 0)
    refitted = fit_xpass(passes.with_columns(completed=pl.col("completed") ^ is_ours))
    before, after = (value_passes(each, passes)["xpass"] for each in (model, refitted))
    assert after.filter(is_ours).equals(before.filter(is_ours))
    assert after.filter(~is_ours).mean() < before.filter(~is_ours).mean() - 0.1


def test_one_match_is_too_few(passes):
    one = passes.filter(match_id=passes["match_id"][0])
    assert fit_xpass(one) == fit_xpass(pl.DataFrame()) == {}
    assert evaluate(simulated().matches[:1], one) is None


def rate(values):
    _, appearances, actions = simulated()
    players = appearances.unique(["team_id", "player_id"]).with_columns(team=pl.lit("A team"))
    teams = players.select("team_id", "team").unique()
    return passing_ratings(actions, values, players, teams)


def test_thirds_add_up_to_the_whole_for_players_and_teams(passes, model):
    values = value_passes(model, passes)
    ratings = rate(values)
    for table in ratings:
        assert (table["passes"].sum(), table["completed"].sum()) == (passes.height, passes["completed"].sum())
        assert table["expected_completed"].sum() == pytest.approx(values["xpass"].sum())
    _, surplus = pass_surplus(simulated().actions, values, simulated().appearances)
    both = ratings[2].join(surplus, on=["team_id", "player_id"])
    assert (both["completed_over_expected"] - both["completed_over_expected_right"]).abs().max() < 1e-9
    by_third = conform(tables.PASSING_RATINGS, ratings[0])
    assert by_third.filter(third="attacking")["passes"].sum() == (passes["start_x"] >= 70).sum()
    row = by_third.row(0, named=True)
    over = row["completed"] - row["expected_completed"]
    assert row["completed_over_expected_per100"] == pytest.approx(100 * over / row["passes"])


def test_without_a_model_passes_are_still_counted(passes):
    for table in rate(empty(tables.PASS_VALUES)):
        assert table["passes"].sum() == passes.height
        assert table["completed_over_expected"].is_null().all()


def test_the_held_out_matches_are_each_leagues_last():
    matches = pl.DataFrame(
        {"league": ["a"] * 10 + ["b"] * 10, "match_id": range(20), "kickoff": range(20, 0, -1)}
    )
    assert sorted(late_matches(matches)) == [0, 1, 2, 10, 11, 12]


def test_validation_fills_its_tables_even_if_no_position_is_known(passes):
    unplaced = passes.with_columns(position=pl.lit(None, pl.String))
    scores, _, by_zone, by_position, by_score, odds = evaluate(simulated().matches, unplaced)
    assert (scores["low"] <= scores["value"]).all() and (scores["value"] <= scores["high"]).all()
    assert (
        conform(tables.XPASS_BY_ZONE, by_zone)["passes"].sum() == by_score["passes"].sum() == scores["n"][0]
    )
    worst = scores.filter(variant="trees", metric="worst_zone_error")["value"].item()
    assert worst == by_zone["error"].abs().max()
    assert by_position.is_empty()
    assert (odds["low"] < odds["high"]).all()


def test_on_the_premier_league(real_data):
    matches, appearances, actions = premier_league(real_data)
    scores, _, by_zone, by_position, _, odds = evaluate(matches, describe_passes(actions, appearances))
    auc = dict(scores.filter(metric="auc").select("variant", "value").rows())
    assert auc["trees"] >= 0.88
    assert auc["trees"] > auc["logistic"]
    assert (by_zone["error"].abs() <= 1 + 2 * by_zone["standard_error"]).all()
    assert by_position.filter(position="forward")["high"].item() < 0
    assert by_position.filter(position="centre-back")["low"].item() > 0
    assert odds.filter(flag="long_ball")["high"].item() < 0.33
