"""Telling a league's rounds from dates, teams and ids alone."""

import json
import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from tests.understat import rounds
from xt_assets.stages.competitions.fixtures import Fixture
from xt_assets.stages.competitions.league_rounds import league_rounds

SATURDAY = datetime(2022, 8, 6, 15)


def season(rng=None, teams=12):
    """Each fixture's true round. Every fifth round is in midweek. With `rng`, ids say nothing."""
    ids = iter(rng.sample(range(10**6), 1000) if rng else range(500, 1500))
    truth, saturday = {}, SATURDAY - timedelta(weeks=1)
    for number, pairs in enumerate(rounds(range(teams)), 1):
        saturday += timedelta(weeks=number % 5 != 0)
        for at, pair in enumerate(pairs):
            day = saturday + timedelta(days=3 * (number % 5 == 0) + at % 2)
            truth[Fixture(next(ids), day, frozenset(pair))] = number
    return truth


def move(truth, fixture, to_after):
    """To the Wednesday after a round."""
    day = min(each.kickoff for each, number in truth.items() if number == to_after) + timedelta(days=4)
    truth[fixture._replace(kickoff=day)] = truth.pop(fixture)


def of_round(truth, number):
    return [fixture for fixture in truth if truth[fixture] == number]


def found(fixtures, per_round=6):
    round_of, _ = league_rounds(list(fixtures), per_round, 4 * per_round - 2)
    return {fixture: round_of[fixture.match_id] for fixture in fixtures}


@pytest.mark.parametrize("seed", range(12))
def test_postponed_matches_go_back_and_no_later_match_renumbers_an_earlier(seed):
    rng = random.Random(seed)
    truth = season(rng if seed % 2 else None)
    for number, to_after in zip(rng.sample(range(2, 11), 4), (11, 13, 16, 18), strict=True):
        move(truth, rng.choice(of_round(truth, number)), to_after)
    for weeks in range(1, 20):
        so_far = {
            each: n for each, n in truth.items() if each.kickoff < SATURDAY + timedelta(weeks=weeks, days=-1)
        }
        assert found(so_far) == so_far
    assert len(league_rounds(list(truth), 6, 22)[1]) == 4


def test_a_match_brought_forward_joins_its_round_when_that_comes():
    truth = season(random.Random(0))
    move(truth, of_round(truth, 9)[0], 6)
    assert found(truth) == truth


def test_ids_show_that_a_whole_round_was_put_off():
    truth = season()
    for fixture, to_after in zip(of_round(truth, 7), (11, 11, 12, 13, 16, 16), strict=True):
        move(truth, fixture, to_after)
    assert found(truth) == truth


@pytest.mark.parametrize("played", [8, 14, 15, 22])
def test_an_ordinary_midweek_round_whose_ids_come_early_was_not_put_off(played):
    places = {15: 7} | {number: number + 1 for number in range(7, 15)}
    truth = {
        each._replace(match_id=each.match_id + 6 * (places.get(number, number) - number)): number
        for each, number in season().items()
        if number <= played
    }
    assert found(truth) == truth and not league_rounds(list(truth), 6, 22)[1]


def test_ids_show_a_midweek_round_that_is_not_held_once_the_season_is_over():
    truth = {each: number for each, number in season().items() if number != 10}
    assert found(truth) == truth


def test_a_season_may_open_with_one_match():
    truth = season(random.Random(0))
    first = of_round(truth, 1)[0]
    truth[first._replace(kickoff=SATURDAY - timedelta(days=2))] = truth.pop(first)
    assert found(truth) == truth


def test_one_teams_matches_are_a_round_each():
    truth = {each: number for each, number in season().items() if 3 in each.teams}
    assert found(truth) == truth


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_dates_each_match_has_one_round_and_no_team_plays_twice_in_it(seed):
    rng = random.Random(seed)
    fixtures = [
        each._replace(kickoff=SATURDAY + timedelta(days=rng.randrange(1 + 20 * seed)))
        for each in rng.sample(list(season(rng, 8)), rng.randint(1, 56))
    ]
    round_of = found(fixtures, 4)
    assert max(Counter((n, team) for each, n in round_of.items() for team in each.teams).values()) == 1
    assert found(fixtures[::-1], 4) == round_of and min(round_of.values()) == 1


def test_the_rounds_are_statsbombs(real_data):
    truth = {}
    for each in json.loads((real_data / "statsbomb/matches/2/27.json").read_bytes()):
        teams = frozenset(each[f"{side}_team"][f"{side}_team_id"] for side in ("home", "away"))
        kickoff = datetime.fromisoformat(f"{each['match_date']} {each['kick_off']}")
        truth[Fixture(each["match_id"], kickoff, teams)] = each["match_week"]
    assert found(truth, len(of_round(truth, 1))) == truth
