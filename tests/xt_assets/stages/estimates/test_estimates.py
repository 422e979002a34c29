"""The estimates on invented players, whose true rates are known."""

from datetime import date, datetime, timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from xt_assets.stages.estimates.estimating import LEAGUES, estimate_rows, forecast_as_of, season_estimates
from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.estimates.model import load, store

TOTALS = ["shots", "key_passes", "assists", "net_xt", "xg"]
ROLES = {"centre-back": 0.5, "winger": 2.5, "goalkeeper": 0.0}  # Shots per 90.
PLAYERS = 450
_drawn = np.random.default_rng(0)
TRUTH = pl.DataFrame(
    {
        "player_id": range(PLAYERS),
        "role": np.resize(list(ROLES), PLAYERS),
        "shots": np.resize(list(ROLES.values()), PLAYERS) * _drawn.gamma(8, 1 / 8, PLAYERS),
        "key_passes": (key_passes := 2 * _drawn.gamma(5, 1 / 5, PLAYERS)),
        "assists": key_passes / 10,
        "net_xt": _drawn.normal(0, 0.05, PLAYERS),
    }
)


def estimates_as_of(evidence, asked, weights, totals):
    return estimate_rows(asked, forecast_as_of(evidence, asked, weights), weights, totals)


def play(year, rounds=22, league="north", seed=0):
    rng = np.random.default_rng([year, seed])
    rows = TRUTH.join(pl.DataFrame({"week": range(rounds)}), how="cross")
    return rows.with_columns(
        *(
            pl.Series(name, rng.poisson(rows[name]), pl.Float64)
            for name in ("shots", "key_passes", "assists")
        ),
        net_xt=rng.normal(rows["net_xt"], 0.15),
        xg=pl.lit(None, pl.Float64),
        league=pl.lit(league),
        season=pl.lit(f"{year}-{year % 100 + 1}"),
        match_id=100 * year + pl.col("week"),
        kickoff=datetime(year, 9, 1) + pl.duration(weeks="week"),
        team_id=1,
        player=pl.col("player_id").cast(pl.String),
        birth_date=pl.lit(None, pl.Date),
        minutes=90.0,
    )


@pytest.fixture(scope="module")
def weights():
    return load(store(fit_weights(play(2020), TOTALS)))


def estimates(weights, *seasons):
    named = (each if isinstance(each, tuple) else (LEAGUES, each) for each in seasons)
    return pl.concat(season_estimates(named, weights)).sort("season", "ranked_with", "metric", "player_id")


def of(rows, total):
    return rows.filter(metric=f"{total}_per90").join(TRUTH.select("player_id", truth=total), on="player_id")


def error(rows, column="estimate"):
    return ((rows[column] - rows["truth"]) ** 2).mean() ** 0.5


@pytest.mark.parametrize("total", ["shots", "net_xt"])
def test_estimates_are_nearer_the_truth_and_earlier_seasons_bring_them_nearer(weights, total):
    alone = of(estimates(weights, play(2022, 6)), total)
    with_past = of(estimates(weights, play(2021), play(2022, 6)).filter(season="2022-23"), total)
    assert error(alone) < 0.85 * error(alone, "observed")
    assert error(with_past) < 0.8 * error(alone)


def test_a_rare_rating_borrows_from_a_steady_one(weights):
    alone = fit_weights(play(2020), ["assists"])
    borrowing, not_borrowing = (of(estimates(each, play(2021)), "assists") for each in (weights, alone))
    assert error(borrowing) < 0.8 * error(not_borrowing)


@pytest.mark.parametrize("total", ["shots", "key_passes", "net_xt"])
def test_the_interval_is_of_the_next_rate_and_the_standard_error_of_the_true_one(weights, total):
    # Players change from year to year, here by half as much as they differ.
    change = np.random.default_rng(1).normal(
        0, TRUTH.select(pl.col(total).std().over("role")).to_series() / 2
    )
    later = play(2022).group_by("player_id").agg(pl.mean(total)).sort("player_id")[total]
    rows = of(estimates(weights, play(2021)), total).sort("player_id")
    rows = rows.with_columns(later=later + change, truth=rows["truth"] + change).filter(
        pl.col("role") != "goalkeeper"
    )
    assert 0.85 < rows.select(pl.col("later").is_between("low", "high").mean()).item() < 0.95
    assert 0.85 < ((rows["estimate"] - rows["truth"]).abs() < 1.645 * rows["standard_error"]).mean() < 0.97


def test_a_later_season_changes_no_earlier_estimate(weights):
    changed = play(2022, seed=1).with_columns(role=pl.lit("full-back"), shots=9.0)
    before = estimates(weights, play(2021))
    assert_frame_equal(
        estimates(weights, play(2021), changed).filter(season="2021-22"), before, check_exact=True
    )


def test_as_of_a_day_only_earlier_matches_count(weights):
    played, day = pl.concat([play(2021), play(2022)]), datetime(2022, 9, 29)  # A match day.
    asked = TRUTH.select("player_id", "role", day=day).reverse()
    found = estimates_as_of(played, asked, weights, ["shots"])
    assert_frame_equal(
        found, estimates_as_of(played.filter(pl.col("kickoff") < day), asked, weights, ["shots"])
    )
    # Walking through the seasons, with one row carried on for each player, gives the same.
    published = estimates(weights, play(2021), play(2022).filter(pl.col("week") < 4)).filter(
        season="2022-23", metric="shots_per90"
    )
    then = estimates_as_of(played, asked.with_columns(day=published["day"][0]), weights, ["shots"])
    assert then["estimate"].reverse().to_list() == pytest.approx(published["estimate"].to_list())


def test_a_newcomer_and_a_player_long_gone_are_like_their_role(weights):
    best = TRUTH.top_k(1, by="shots")["player_id"].item()
    days = [date(2022, 6, 1), date(2040, 1, 1), date(2022, 6, 1)]
    asked = pl.DataFrame({"player_id": [best, best, -1], "role": "winger", "day": days})
    now, long_after, newcomer = estimates_as_of(play(2021), asked, weights, ["shots"]).rows(named=True)
    assert now["estimate"] > 4 and now["standard_error"] < newcomer["standard_error"]
    assert long_after["estimate"] == pytest.approx(newcomer["estimate"], abs=0.02)
    assert newcomer["estimate"] == pytest.approx(ROLES["winger"], rel=0.15)


def test_a_player_who_moved_has_one_row(weights):
    stayed = play(2021)
    moved = stayed.with_columns(league=pl.when(pl.col("week") < 5).then("league").otherwise(pl.lit("south")))
    expected = estimates(weights, stayed).with_columns(league=pl.lit("south"))
    assert_frame_equal(estimates(weights, moved), expected)


def test_a_tournament_draws_on_the_leagues_and_not_they_on_it(weights):
    cup = play(2021, 3, "cup").with_columns(pl.col("kickoff") + timedelta(days=280), season=pl.lit("2022"))
    with_cup = estimates(weights, play(2021), ("cup", cup), play(2022))
    assert_frame_equal(with_cup.filter(ranked_with=LEAGUES), estimates(weights, play(2021), play(2022)))
    alone = estimates(weights, ("cup", cup))
    assert error(of(with_cup.filter(ranked_with="cup"), "shots")) < 0.8 * error(of(alone, "shots"))


def test_age_counts_where_it_is_known():
    is_old = pl.col("player_id") % 2 == 0
    born = pl.when(is_old).then(date(1986, 1, 1)).otherwise(date(1998, 1, 1))
    played = play(2020).with_columns(birth_date=born, net_xt=pl.col("net_xt") - 0.1 * is_old)
    alike = played.filter(week=0).with_columns(net_xt=0.0, shots=1.0, key_passes=1.0, assists=0.0)
    rows = of(estimates(fit_weights(played, TOTALS), alike), "net_xt")
    assert rows.filter(is_old)["estimate"].mean() < rows.filter(~is_old)["estimate"].mean() - 0.02


@pytest.mark.parametrize(("rounds", "players"), [(1, 1), (1, 22), (3, 2), (5, 40)])
def test_a_few_matches_give_sound_estimates(rounds, players):
    played = play(2020, rounds).filter(pl.col("player_id") < players)
    rows = estimates(fit_weights(played, TOTALS), played, play(2021, 2))
    assert set(rows["metric"]) == {f"{name}_per90" for name in TOTALS if name != "xg"}
    assert rows.select(pl.col("estimate").is_between("low", "high").all()).item()
    assert rows.select(pl.all_horizontal(pl.col(pl.Float64).is_finite()).all()).item()
    assert rows.filter(metric="shots_per90")["low"].min() >= 0


def test_a_share_is_drawn_to_the_roles_by_how_few_its_attempts_are():
    rng, rows = np.random.default_rng(3), play(2021)
    skill, habit = rng.beta(24, 24, PLAYERS), rng.uniform(1, 4, PLAYERS)
    tried = rng.poisson(habit[rows["player_id"]])
    rows = rows.with_columns(
        take_ons=1.0 * tried, take_ons_won=1.0 * rng.binomial(tried, skill[rows["player_id"]])
    )
    [found] = season_estimates(
        [(LEAGUES, rows)], load(store(fit_weights(rows, ["take_ons", "take_ons_won"])))
    )
    shares = found.filter(metric="take_on_success")
    misses = {
        name: np.std(shares[name].to_numpy() - skill[shares["player_id"]])
        for name in ("estimate", "observed")
    }
    assert shares.height > 400 and misses["estimate"] < 0.8 * misses["observed"]
