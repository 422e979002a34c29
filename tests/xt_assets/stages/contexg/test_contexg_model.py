from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy.stats import skellam

from xt_assets.stages.contexg import evaluation, fitting
from xt_assets.stages.contexg.features import game_states
from xt_assets.stages.contexg.outcomes import chances, outcomes, ranked_probability_score
from xt_assets.stages.contexg.ratings import rate_and_forecast, rate_matches, rate_teams, with_true_forecasts
from xt_assets.stages.contexg.signal import TRANSFORMS
from xt_assets.stages.contexg.weights import TEN_MEN, WEIGHTS, blank, priors
from xt_resources.sources.tabular.flags import NO_HOME_SIDE

PRIOR = priors()[0]


def tables(features, fixtures=None, tournaments=()):
    matches = rate_matches(features, PRIOR)
    listed = matches if fixtures is None else pl.concat([matches, fixtures], how="diagonal")
    return matches, *rate_and_forecast(listed, PRIOR, tournaments)


@pytest.mark.parametrize(
    ("year", "is_played", "trained_until", "is_true"),
    [
        (2022, True, datetime(2021, 5, 1), True),
        (2021, True, datetime(2021, 5, 1), False),
        (2021, True, None, True),
        (2018, True, None, False),  # The prior weights saw it.
        (None, True, None, False),
        (2024, False, datetime(2021, 5, 1), True),
        (2022, False, None, False),  # A missing match, from ratings that saw later ones.
    ],
)
def test_a_true_forecast_rests_on_no_later_match(year, is_played, trained_until, is_true):
    kickoffs = [year and datetime(year, 5, 1), datetime(2023, 5, 1)]
    forecasts = pl.DataFrame({"kickoff": kickoffs, "is_played": [is_played, True]})
    assert with_true_forecasts(forecasts, trained_until)["is_true_forecast"][0] is is_true


@settings(max_examples=12)
@given(st.integers(0, 665), st.integers(0, 665), st.booleans())
def test_changing_a_later_match_changes_no_earlier_rating_or_forecast(made_up, chosen, postponed, removed):
    ids = made_up["match_id"].unique().sort()
    delay = pl.when(match_id=ids[postponed]).then(timedelta(days=45)).otherwise(timedelta(0))
    features = made_up.with_columns(pl.col("kickoff") + delay)
    is_chosen = pl.col("match_id") == ids[chosen]
    kickoff = features.filter(is_chosen)["kickoff"][0]
    changed = features.with_columns(
        pl.col("goals", "deep") + 5 * (is_chosen & pl.col("is_home")),
        shot_xg=pl.when(is_chosen).then(pl.col("shot_xg") / 2).otherwise("shot_xg"),
    ).filter(~(is_chosen & removed))

    before, after = tables(features), tables(changed)
    earlier = (pl.col("kickoff") < kickoff) | ((pl.col("kickoff") == kickoff) & ~is_chosen & (not removed))
    for old, new in zip(before, after, strict=True):
        assert_frame_equal(old.filter(earlier), new.filter(earlier), rel_tol=0, abs_tol=1e-12)
    if not removed:
        own_forecast = [each[2].filter(is_chosen).select("home_win", "draw") for each in (before, after)]
        assert_frame_equal(*own_forecast, rel_tol=0, abs_tol=1e-12)
        assert before[1].filter(is_chosen)["attack"][0] != after[1].filter(is_chosen)["attack"][0]


def test_leagues_are_rated_alike_together_or_apart(made_up):
    apart = tables(made_up.filter(league="la-liga", season="2021-22"))[2]
    together = tables(made_up.filter((pl.col("league") != "la-liga") | (pl.col("season") == "2021-22")))[2]
    assert_frame_equal(together.filter(league="la-liga"), apart)


def test_the_parts_add_up_and_the_teams_balance(made_up):
    matches = rate_matches(made_up.filter(league="premier-league", season="2020-21"), PRIOR)
    for side in ("home", "away"):
        parts = matches.select(pl.sum_horizontal(f"^{side}_from_.*$")).to_series()
        assert np.allclose(parts, matches[f"{side}_contexg"])
        assert matches[f"{side}_contexg"].min() >= 0
    teams = rate_teams(matches).sort("team_id")
    assert teams["matches"].to_list() == [22] * 12
    assert teams["contexg_for"].sum() == pytest.approx(teams["contexg_against"].sum())
    conceded = (
        matches.filter(home_team_id=1)["away_xg"].sum() + matches.filter(away_team_id=1)["home_xg"].sum()
    )
    assert teams["xg_against"][0] == pytest.approx(conceded)
    assert teams["contexg_for"][0] > 2 * teams["contexg_for"][-1]


def test_ratings_find_the_strong_and_a_promoted_team_starts_weak(made_up):
    _, ratings, _ = tables(made_up.filter(league="premier-league"))
    last = ratings.sort("kickoff").group_by("team_id").last()
    assert last.select(pl.corr("team_id", "attack")).item() < -0.9
    assert last.select(pl.corr("team_id", "defence")).item() > 0.9
    debut = ratings.filter(team_id=13).sort("kickoff").row(0, named=True)
    assert debut["attack"] < -0.1 < 0 < debut["defence"]


def test_newcomers_are_not_taken_for_promoted_after_a_season_barely_held(made_up):
    league = made_up.filter(league="premier-league")
    features = pl.concat([league.filter(season="2019-20").head(2), league.filter(season="2020-21")])
    opening = tables(features)[2].filter(match_id=2020003).row(0, named=True)
    assert np.sqrt(opening["home_rate"] * opening["away_rate"]) == pytest.approx(np.exp(0.25), abs=0.02)


def test_fixtures_are_forecast_from_the_latest_ratings_and_change_nothing(made_up):
    features = made_up.filter(league="premier-league")
    fixtures = pl.DataFrame({"match_id": [1, 2, 3], "home_team_id": [1, 11, 1], "away_team_id": [11, 1, 11]})
    fixtures = fixtures.with_columns(league=pl.lit("premier-league"), season=pl.lit("2021-22"))
    _, ratings, forecasts = tables(features, fixtures)
    assert_frame_equal(ratings, tables(features)[1])
    to_come = forecasts.filter(~pl.col("is_played"))
    assert to_come["home_win"][0] == to_come["home_win"][2] > to_come["away_win"][1] > 0.7
    assert np.allclose(forecasts["home_win"] + forecasts["draw"] + forecasts["away_win"], 1)
    assert (
        tables(features.head(2), fixtures.with_columns(season=pl.lit("2022-23")))[2]["draw"].is_finite().all()
    )


def test_a_tournament_starts_with_no_home_advantage(made_up):
    forecast = tables(made_up.head(2), tournaments=["la-liga"])[2]
    assert forecast["home_win"][0] == pytest.approx(forecast["away_win"][0])


def test_a_match_whose_home_side_is_unknown_has_no_home_advantage(made_up):
    forecast = tables(made_up.head(2).with_columns(flag=pl.lit(NO_HOME_SIDE)))[2]
    assert forecast["home_win"][0] == pytest.approx(forecast["away_win"][0])


def test_a_match_without_its_shots_is_rated_roughly_from_its_xg(made_up):
    lost = pl.selectors.matches("^(shot_|minutes_|deep|ppda)")
    bare = rate_matches(made_up.with_columns(pl.when(False).then(lost)), PRIOR)["home_contexg"]
    whole = rate_matches(made_up, PRIOR)["home_contexg"]
    assert np.corrcoef(bare, whole)[0, 1] > 0.9
    assert bare.mean() == pytest.approx(whole.mean(), rel=0.15)


def test_a_fit_sets_the_scale_learns_what_predicts_and_leaves_the_unseen_alone(made_up):
    start = blank("sqrt")
    start = replace(start, weights={**start.weights, "level_down": 0.37})
    model = fitting.fit(made_up, start)
    matches = rate_matches(made_up, model)
    mean = (matches["home_contexg"] + matches["away_contexg"]).mean() / 2
    assert mean == pytest.approx(made_up["goals"].mean(), abs=1e-6)
    assert model.weights["deep"] > 0.005
    assert model.weights["level_down"] == 0.37
    assert model.fitted.isdisjoint(TEN_MEN)
    assert fitting.fit(made_up.sample(fraction=1, shuffle=True, seed=1), start) == model


def test_with_too_little_the_prior_stands(made_up):
    assert fitting.learn(made_up.head(2)) == PRIOR
    assert fitting.learn(made_up).fitted == {"base"}


def test_there_is_a_whole_prior_for_each_transform():
    assert {prior.transform for prior in priors()} == set(TRANSFORMS)
    assert all(set(prior.weights) == set(WEIGHTS) for prior in priors())


def test_evaluation_is_blind_to_the_results_that_it_forecasts(made_up):
    matches, forecasts = evaluation.held_out_forecasts(made_up)
    assert set(matches["season"]) == {"2021-22"}
    later = pl.col("kickoff") >= matches["kickoff"].min()
    _, again = evaluation.held_out_forecasts(made_up.with_columns(pl.col("goals", "xg") + 3 * later))
    opening = (matches["kickoff"] == matches["kickoff"].min()).to_numpy()
    for variant, forecast in forecasts.items():
        assert np.allclose(forecast[opening], again[variant][opening], rtol=0, atol=1e-12)

    rps = {
        row["variant"]: row
        for row in evaluation.scores("contexg", matches, forecasts).filter(metric="rps").to_dicts()
    }
    difference = rps["contexg - xg"]
    assert difference["value"] == pytest.approx(rps["contexg"]["value"] - rps["xg"]["value"])
    assert difference["high"] - difference["low"] < (rps["xg"]["high"] - rps["xg"]["low"]) / 2
    assert evaluation.held_out_forecasts(made_up.head(100)) is None


@given(st.floats(0.05, 5), st.floats(0.05, 5))
def test_chances_are_those_of_two_poisson_counts(home, away):
    expected = [skellam.sf(0, home, away), skellam.pmf(0, home, away), skellam.cdf(-1, home, away)]
    assert chances(np.array([[home, away]]))[0] == pytest.approx(expected, abs=1e-6)


def test_the_ranked_probability_score_counts_a_draw_as_nearer():
    happened = outcomes(np.array([[2, 0], [1, 1], [0, 1]]))
    assert ranked_probability_score(np.array([[1.0, 0, 0]] * 3), happened).tolist() == [0, 0.5, 1]


@given(
    st.lists(
        st.tuples(st.integers(1, 2), st.floats(0, 100), st.sampled_from([(1, 0), (-1, 0), (0, -1)])),
        max_size=9,
    )
)
def test_game_states_fill_the_match_and_mirror_each_other(happenings):
    teams = pl.DataFrame({"match_id": 1, "team_id": [1, 2], "minutes": 95.0})
    schema = {"match_id": int, "team_id": int, "minute": float, "goals": int, "players": int}
    turns = pl.DataFrame(
        [(1, team, minute, *what) for team, minute, what in happenings], schema, orient="row"
    )
    ours, theirs = game_states(teams, turns).drop("match_id", "team_id").to_numpy().reshape(2, 3, 3)
    assert ours.sum() == pytest.approx(95)
    assert np.allclose(ours, theirs[::-1][:, [0, 2, 1]])


@pytest.mark.parametrize("league", ["world-cup", "allsvenskan"])
def test_a_small_later_competition_is_not_the_whole_test(made_up, league):
    ids = made_up["match_id"].unique().sort()
    later = made_up.filter(pl.col("match_id") <= ids[63]).with_columns(
        pl.col("match_id") + 10**8,
        pl.col("kickoff") + timedelta(days=4000),
        league=pl.lit(league),
        season=pl.lit("2018"),
    )
    features = pl.concat([made_up.with_columns(season=pl.lit("2017-18")), later])
    tested = features.filter(evaluation.is_test(features))
    assert 0.45 < tested.height / features.height < 0.55
    if league == "world-cup":
        assert league not in evaluation.held_out_forecasts(features, [league])[0]["league"]
