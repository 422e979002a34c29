import numpy as np
import polars as pl
import pytest

from benchmarks.interval_coverage import rating_intervals
from tests.command import query


def league(minutes, players=400, rate=0.15, shift=0):
    """Players of one ability, whose threat comes in lumps at random."""
    random = np.random.default_rng(0)
    minutes = np.tile(minutes, players).astype(float)
    lumps = random.poisson(minutes / 90 * rate / 0.03)
    return pl.DataFrame(
        {
            "player_id": np.repeat(np.arange(players), len(minutes) // players),
            "match_id": np.arange(len(minutes)),
            "minutes": minutes,
            "xt": random.gamma(lumps, 0.03) - shift * minutes / 90,
        }
    ).with_columns(team_id=1, position=pl.lit("forward"), team_touches=1, all_touches=2, xt_per90=0)


def intervals(by_match):
    return rating_intervals(by_match).filter(metric="xt_per90")


@pytest.mark.parametrize("minutes", [[95] * 30, [95] * 4, [95, 95, 1], [95, 2, 1], [20] * 6])
@pytest.mark.parametrize("shift", [0, 0.15])
def test_nine_in_ten_cover_the_truth_and_a_short_appearance_widens_none(minutes, shift):
    found = intervals(league(minutes, shift=shift))
    assert 0.85 < found.select(pl.lit(0.15 - shift).is_between("low", "high").mean()).item() < 0.97
    assert found["high"].max() < 1


@pytest.mark.parametrize("minutes", [[95, 95], [5, 5, 5]])
def test_too_little_play_has_no_interval(minutes):
    assert intervals(league(minutes)).is_empty()


def test_a_seasons_matches_give_the_seasons_interval_even_across_teams(simulated_home):
    both = query(
        simulated_home,
        """select ends.low as from_matches, low, ends.high as to_matches, high, teams
        from (
            select season, player_id, count(distinct team_id) as teams,
                interval_of_matches(xt, m.minutes, lump, noise) as ends
            from player_match_ratings as m join rating_sums using (league, season, team_id, player_id)
            where metric = 'xt_per90' group by season, player_id
        ) join player_metrics using (season, player_id) where metric = 'xt'""",
    ).fill_null(-1)
    assert both["teams"].max() == 2 and both["high"].max() > 0
    assert both["from_matches", "to_matches"].to_numpy() == pytest.approx(
        both["low", "high"].to_numpy(), abs=1e-8
    )
