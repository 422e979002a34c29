import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

from xt_assets.stages.learning.model import base_rate, boost, fit_logistic, load, sigmoid, store
from xt_assets.stages.learning.samples import bounded_sample, folds
from xt_assets.stages.learning.scores import HeldOut


def draw(rows, seed=0):
    random = np.random.default_rng(seed)
    features = pl.DataFrame({"a": random.normal(size=rows), "b": random.random(rows) < 0.3})
    chances = sigmoid(-1 + 0.8 * features["a"].to_numpy() - 1.5 * features["b"].to_numpy())
    return features, chances, (random.random(rows) < chances).astype(float)


def test_a_regression_finds_the_true_weights():
    features, _, outcomes = draw(50_000)
    model = fit_logistic(features, outcomes)
    assert (model.intercept, *model.weights.values()) == pytest.approx((-1, 0.8, -1.5), abs=0.06)


def test_a_flag_that_always_fails_gets_a_finite_weight():
    features, _, outcomes = draw(500)
    model = fit_logistic(features, outcomes * ~features["b"].to_numpy())
    assert -10 < model.weights["b"] < -2


def test_a_stored_model_is_plain_json_and_predicts_the_same():
    features, chances, outcomes = draw(20_000)
    model = boost(base_rate(outcomes), features, outcomes, ["a", "b"], 30, max_depth=2)
    stored = store({"only": model})
    assert "learner" in json.loads(json.loads(stored["json"][0])["trees"])
    assert np.array_equal(load(stored)["only"].predict(features), model.predict(features))
    assert np.abs(model.predict(features) - chances).mean() < 0.015


@given(st.integers(1, 700), st.integers(0, 600))
def test_a_sample_is_bounded_and_does_not_depend_on_the_partitions(most, cut):
    actions = pl.DataFrame({"match_id": np.arange(600) // 50, "action_no": np.arange(600) % 50})
    sample = bounded_sample([actions[:cut], actions[cut:]], most)
    assert sample.height == min(most, 600)
    assert sample.equals(bounded_sample([actions], most))


def test_consecutive_matches_fall_evenly_into_folds():
    assert np.bincount(folds(pl.Series(range(1640000, 1643000)), 3)) == pytest.approx([1000] * 3, abs=80)


def test_auc_is_the_rank_statistic_even_with_ties():
    _, chances, outcomes = draw(20_000)
    held_out = HeldOut(pl.Series(np.arange(20_000) // 100), outcomes)
    for predicted in (chances, chances.round(1)):
        hits, misses = predicted[outcomes == 1], predicted[outcomes == 0]
        exact = mannwhitneyu(hits, misses).statistic / len(hits) / len(misses)
        assert held_out.auc(predicted)[0] == pytest.approx(exact, abs=1e-4)


def test_intervals_cover_the_truth_when_matches_differ():
    random, matches, covered = np.random.default_rng(1), np.arange(3000) // 30, []
    for _ in range(200):
        held_out = HeldOut(pl.Series(matches), random.random(3000) < random.uniform(0.1, 0.7, 100)[matches])
        row = held_out.scores("m", "v", {"rate": held_out.mean(held_out.outcomes)})
        covered.append(row["low"][0] < 0.4 < row["high"][0])
    assert 0.83 < np.mean(covered) < 0.96
