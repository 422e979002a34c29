"""Estimates and their scores in built homes."""

import polars as pl
import pytest

from tests.command import query
from xt_assets.stages.estimates.evaluation import OUTFIELD
from xt_resources.ratings import ESTIMATED, goals_added


def scores(home):
    rows = query(home, "select variant, metric, value from model_scores where model = 'estimates'").rows()
    return {(variant, metric): value for variant, metric, value in rows}


def test_every_rate_has_an_estimate_beside_the_published_figure(simulated_home):
    rows = query(
        simulated_home,
        "select metric, value, observed from player_metrics "
        "full join player_estimates using (league, season, ranked_with, player_id, metric)",
    ).filter(pl.col("metric").is_in([rating.per90 for rating in ESTIMATED]))
    assert rows["metric"].n_unique() > 30
    assert rows.select(((pl.col("value") - pl.col("observed")).abs() < 1e-8).all(ignore_nulls=False)).item()


def test_the_estimates_of_parts_add_up(simulated_home):
    wide = query(simulated_home, "from player_estimates").pivot(
        "metric", index=["season", "player_id"], values="estimate"
    )
    for whole, parts in (
        ("goals_added", [part.name for part in goals_added.PARTS]),
        ("xt", ["pass_xt", "carry_xt", "take_on_xt"]),
    ):
        gap = pl.col(f"{whole}_per90") - pl.sum_horizontal(f"{part}_per90" for part in parts)
        assert wide.select(gap.abs().max()).item() < 1e-3
    assert (wide["xg_per90"] >= wide["npxg_per90"]).all()


@pytest.mark.parametrize("home", ["simulated_home", pytest.param("whoscored_home", marks=pytest.mark.slow)])
@pytest.mark.parametrize("total", OUTFIELD)
def test_later_rates_are_nearer_the_estimate_than_the_observed_rate(request, home, total):
    found = scores(request.getfixturevalue(home))
    assert found[total, "rest_of_season_error_ratio"] <= 0.85
    assert found[total, "next_season_error_ratio"] <= 0.92


@pytest.mark.parametrize("total", OUTFIELD)
def test_real_intervals_hold_about_nine_later_rates_in_ten(whoscored_home, total):
    found = scores(whoscored_home)
    for metric in ("next_season_coverage", "rest_of_season_coverage_by_minutes"):
        assert 0.85 <= found[total, metric] <= 0.95


def test_real_estimates_of_goals_added_repeat_and_foretell_results(whoscored_home):
    found = scores(whoscored_home)
    assert found["goals_added", "split_half_within_role"] >= 0.7
    assert found["goals_added", "line_ups_to_results"] >= found["xt", "line_ups_to_results"]
