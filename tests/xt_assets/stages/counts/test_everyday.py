from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.played import move, played_from
from xt_assets.stages.counts.everyday import creating, passing
from xt_assets.stages.ingest.clean import clean
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches

GOAL, FAILED = {"success": True}, {"success": False}


def sent(metres, **more):
    return (5, "pass", {"start_x": 20.0, "start_y": 30.0, "end_x": 20.0 + metres, "end_y": 30.0, **more})


def test_a_pass_is_no_cross_throw_or_ball_to_a_player_offside():
    others = ({"is_cross": True}, {"restart": "throw_in"}, {"body_part": "hand"}, {"is_offside": True})
    counts = passing(move(sent(20), sent(20, **FAILED), *(sent(20, **each) for each in others)))
    assert counts.select("passes_attempted", "passes_completed", "crosses").row(0) == (2, 1, 1)


@given(lengths=st.lists(st.integers(0, 80), min_size=1, max_size=8))
def test_each_pass_of_five_metres_or_more_has_one_length(lengths):
    counts = passing(move(*map(sent, lengths))).select("^.*_passes_attempted$")
    assert sum(counts.row(0)) == sum(length >= 5 for length in lengths)
    assert counts["long_passes_attempted"][0] == sum(length >= 30 for length in lengths)


@pytest.mark.parametrize(
    ("steps", "creators"),
    [
        ([(4, "pass"), (5, "pass"), (6, "pass"), (7, "carry"), (7, "shot")], [5, 6]),
        ([(5, "take_on"), (5, "pass"), (7, "shot")], [5]),
        ([(5, "pass"), (7, "take_on"), (7, "shot")], [5, 7]),
        ([(5, "pass"), (25, "pass"), (25, "carry"), (6, "tackle"), (6, "shot")], [6]),
        ([(5, "pass"), (6, "pass", {"restart": "corner"}), (7, "shot")], [6]),
        ([(5, "pass"), (6, "foul_won"), (25, "foul"), (7, "shot", {"restart": "penalty"})], [5, 6]),
        ([(5, "pass"), (6, "shot"), (21, "save"), (7, "shot")], [5, 5, 6]),
        ([(5, "pass", FAILED), (25, "clearance"), (7, "shot")], []),
        ([(5, "pass", FAILED), (25, "touch"), (7, "shot", {"assister_id": 5})], [5]),
    ],
)
def test_the_last_two_actions_of_an_attack_create_its_shot(steps, creators):
    assert sorted(creating(move(*steps))["player_id"]) == creators


def test_only_a_goal_has_goal_creating_actions():
    rows = creating(move((5, "pass"), (6, "shot"), (21, "save"), (7, "shot", GOAL)))
    assert sorted(rows.filter("goal_creating_actions")["player_id"]) == [5, 6]


def test_yellow_cards_mark_their_players_and_change_no_action():
    reading = read_matches((each.id, each.json) for each in simulate_season("league", "2020-21", teams=2))
    cards = reading.events.filter(type="booking")
    with_cards = played_from(clean(reading))
    without = played_from(clean(replace(reading, events=reading.events.filter(pl.col("type") != "booking"))))
    booked = with_cards.appearances.filter("booked").select("match_id", "player_id")
    assert cards.height and set(booked.rows()) == set(cards.select(booked.columns).rows())
    assert with_cards.actions.equals(without.actions)
    assert without.appearances["booked"].count() == 0
