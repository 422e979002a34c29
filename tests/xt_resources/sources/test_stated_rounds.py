"""What each source passes on of a match's place in its competition."""

import json

import pytest

from tests.feeds import needs_kloppy, reading, sample, take
from tests.tables import bring
from xt_resources.sources.impect.feed import ImpectFeed
from xt_resources.sources.kinds import owner


def own_rows(**more):
    about = {"date": "2024-09-07", "home_team": "Ash", "away_team": "Birch", "type": "pass", "x": 50, "y": 30}
    return [
        about
        | {"period": 1 + minute // 45, "minute": minute, "team": team, "player": f"{team} {minute % 11}"}
        | {"outcome": "complete"}
        | {name: values[minute % len(values)] for name, values in more.items()}
        for minute in range(90)
        for team in ("Ash", "Birch")
    ]


def own_reading(folder, rows):
    assert not bring(folder, rows, "table", "events.csv").problems
    return reading(folder)


def stated(read):
    return read.stated_rounds.drop("match_id").row(0)


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"Stage": ["Groups"], "Match Day": ["3", None], "GROUP": [" B "]}, ("Groups", "3", "B")),
        ({"match": ["Round 4 v Birch"]}, (None, "Round 4", None)),
        # These describe the events, and not the match.
        ({"stage": ["build-up", "attack"], "group": ["left", "right"]}, (None, None, None)),
    ],
)
def test_ones_own_table_states_what_is_the_same_throughout_a_match(tmp_path, columns, said):
    assert stated(own_reading(tmp_path, own_rows(**columns))) == said


def test_ones_own_table_keeps_its_shoot_out_apart_from_the_score(tmp_path):
    rows = own_rows()
    kick = {"period": 5, "minute": 120, "type": "shot", "x": 94, "y": 34}
    read = own_reading(
        tmp_path, [*rows, rows[0] | kick | {"outcome": "goal"}, rows[1] | kick | {"outcome": "saved"}]
    )
    home, away, *score = read.results.select("home_team_id", "away_team_id", "home_goals", "away_goals").row(
        0
    )
    assert read.shoot_outs.select("team_id", "scored").rows() == [(home, True), (away, False)] and score == [
        0,
        0,
    ]


@needs_kloppy
def test_opta_states_its_stage_and_week(tmp_path):
    take(tmp_path, sample("statsperform_event_ma1.json"), sample("statsperform_event_ma3.json"))
    assert stated(reading(tmp_path)) == ("Regular Season", "6", None)


def test_impects_list_of_matches_counts_its_days_from_nought():
    listed = [{"id": 7, "homeSquadId": 1, "matchDay": {"index": 0}}, {"id": 8, "matchDay": None}]
    assert owner(json.dumps(listed).encode()) == "impect" and ImpectFeed().describe(listed).role == "names"
    assert ImpectFeed().rounds(listed) == {"7": "1"}


@needs_kloppy
@pytest.mark.parametrize(("source", "number"), [("sportec", "12"), ("impect", "18")])
def test_real_feeds_state_their_rounds(tmp_path, real_data, source, number):
    take(tmp_path, real_data / "feeds" / source, source=source)
    assert stated(reading(tmp_path))[1] == number
