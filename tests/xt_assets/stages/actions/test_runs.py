"""Whose a run is: the receiver's and not the passer's, and the take-on's and not a carry."""

import numpy as np
import polars as pl
import pytest

from benchmarks import paired
from tests.played import played_from, simulated
from tests.xt_assets.stages.actions.test_carry_rule import event
from xt_assets.stages.actions.carries import METRES, SHORTEST_CARRY, with_carries
from xt_assets.stages.learning.allowances import ALLOWANCES, Allowance
from xt_assets.stages.ratings.threat import ThreatSeason
from xt_assets.stages.threat.fitting import Tally, fit_matrix
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.reference import reference_counts
from xt_resources.competitions import Partition
from xt_resources.frames import polars_schema
from xt_resources.settings.models import Recipe
from xt_resources.tables.matches import EVENTS


def frame(events):
    rows = [each | {"event_no": n, "is_long_ball": False} for n, each in enumerate(events)]
    return pl.DataFrame(rows, polars_schema(EVENTS))


def joined_passes(count=250, every=2.5, short_by=0.0):
    """Two players pass to and fro, and each pass ends that far from where the next begins."""
    return [
        event(every * n, 1 + n % 2, "pass", 30 + 20 * (n % 2), 50 - 20 * (n % 2) - short_by)
        for n in range(count)
    ]


def after_long_pass(ending, before=None):
    """The pass from 30 to 70 m and what follows it."""
    before = joined_passes() if before is None else before
    return with_carries(frame([*before, event(3000, 3, "pass", 30, 70), ending])).filter(
        pl.col("seconds") >= 3000
    )


def test_the_receiver_gets_the_run_that_a_pass_hides():
    played, carry, shot = after_long_pass(event(3006, 4, "shot", 70)).iter_rows(named=True)
    assert (carry["type"], carry["player_id"], carry["end_x"]) == ("carry", 4, 70)
    assert 30 < played["end_x"] == carry["start_x"] < 65
    assert [each["is_estimated"] for each in (played, carry, shot)] == [True, True, False]


@pytest.mark.parametrize(
    "ending",
    [
        event(3002, 4, "pass", 70, 80),
        event(3006, 4, "pass", 70, 80, body_part="head"),
        event(3006, 4, "pass", 70, 80, restart="free_kick"),
        event(3006, 14, "pass", 35, 50),
    ],
    ids=["at once", "header", "restart", "opponent"],
)
def test_a_pass_stays_as_recorded_if_its_receiver_cannot_have_run(ending):
    assert after_long_pass(ending).select("end_x", "is_estimated").row(0) == (70, False)


@pytest.mark.parametrize(
    "before",
    [joined_passes(short_by=1), joined_passes(count=20), joined_passes(every=10)],
    ids=["receptions recorded", "few passes", "rough clock"],
)
def test_nothing_is_estimated_unless_the_match_hides_its_runs(before):
    assert not after_long_pass(event(3006, 4, "shot", 70), before)["is_estimated"].any()


def test_nothing_is_estimated_in_optas_format():
    assert not simulated().actions["is_estimated"].any()


@pytest.mark.parametrize("seed", range(3))
def test_an_estimate_splits_a_move_on_the_pitch_and_loses_none_of_it(seed):
    random = np.random.default_rng(seed)
    x, y, seconds = (
        random.uniform(0, 105, 401),
        random.uniform(0, 68, 401),
        random.exponential(4, 400).cumsum(),
    )
    passes = frame(
        event(seconds[n], 1 + n % 2, "pass", x[n], x[n + 1], start_y=y[n], end_y=y[n + 1]) for n in range(400)
    )
    moves = with_carries(passes)
    carries = moves.filter(type="carry")
    assert carries.height == moves.filter("is_estimated", type="pass").height > 20
    assert carries.select(
        (
            pl.col("start_x").is_between(0, 105)
            & pl.col("start_y").is_between(0, 68)
            & (METRES >= SHORTEST_CARRY)
        ).all()
    ).item()
    assert moves.select("end_x", "end_y")[:-1].rows() == moves.select("start_x", "start_y")[1:].rows()


@pytest.mark.parametrize(
    ("take_on", "moves"),
    [
        (event(0, 2, "take_on", 30), [("take_on", 42), ("pass", 60)]),
        (event(0, 2, "take_on", 30, success=False), [("take_on", None), ("carry", 42), ("pass", 60)]),
        (event(0, 3, "take_on", 30), [("take_on", None), ("carry", 42), ("pass", 60)]),
    ],
    ids=["won", "lost", "another player's"],
)
def test_a_recorded_run_belongs_to_the_take_on_that_freed_it(take_on, moves):
    play = [take_on, event(0, 12, "challenge", 75), event(0, 2, "carry", 30, 42), event(3, 2, "pass", 42, 60)]
    assert (
        with_carries(frame(play)).filter(pl.col("type") != "challenge").select("type", "end_x").rows()
        == moves
    )


def test_wyscout_and_statsbomb_agree_on_the_world_cup(open_tables):
    """Each is rated by the reference with its allowance, as in a small home."""
    recipe, rated = Recipe(), []
    for provider in ("wyscout", "statsbomb"):
        lent = reference_counts(recipe).with_through_balls_worth(
            ALLOWANCES.get(provider, Allowance()).through_balls
        )
        tally = Tally(lent.counts, lent.counts, [], 1, lent.arrivals)
        matrix = XtMatrix.of(fit_matrix("reference", "pooled", recipe, tally))
        season = ThreatSeason(*played_from(open_tables(provider)[Partition("world-cup", "2018")]()))
        ratings, _ = season.player_ratings(matrix, season.tallies(matrix))
        rated.append(paired.rated_appearances(season.matches, season.appearances, ratings))
    found = {row["rating"]: row for row in paired.agreement(paired.pair(*rated)).iter_rows(named=True)}
    assert found["xt"]["matches"] == 41
    # A player has few take-ons in three matches. Over all 77 paired matches they correlate above 0.7.
    for rating, least in (("pass_xt", 0.85), ("carry_xt", 0.9), ("take_on_xt", 0.55)):
        assert 0.75 < found[rating]["ratio"] < 1.33 and found[rating]["correlation"] >= least
