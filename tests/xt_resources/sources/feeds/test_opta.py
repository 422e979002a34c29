"""A whole F24 with its F7, against the same match as WhoScored has it."""

import json
from functools import cache

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.feeds import needs_kloppy, reading, take
from tests.open_data import save
from tests.opta_files import f24_and_f7
from xt_assets.stages.ingest.clean import clean
from xt_resources.frames import conform
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES

pytestmark = needs_kloppy


@cache
def simulated():
    return simulate_season("league", "2020-21", teams=2)[0].json


def as_feed(folder, match, change=lambda f7: f7):
    f24, f7 = f24_and_f7(7, match)
    assert not take(folder, save(folder / "in", {"a": f24, "b": change(f7)}), source="opta").problems
    return reading(folder)


def assert_same_by_both_routes(folder, match):
    both = clean(as_feed(folder, match)), clean(read_matches([(7, json.dumps(match).encode())]))
    assert both[0].matches.height == 1
    assert_frame_equal(*(conform(MATCHES, each.matches) for each in both))
    # An F7 has only the formation at kick-off, and the simulator states none.
    players = (
        conform(APPEARANCES, each.appearances).drop("listed_age", "full_name", "formation") for each in both
    )
    assert_frame_equal(*players, check_row_order=False)
    is_play = ~pl.col("type").is_in(["stoppage", "period_end"])
    events = (conform(EVENTS, each.events).filter(is_play).drop("event_no") for each in both)
    assert_frame_equal(*events, check_row_order=False)


def test_an_f24_gives_what_whoscored_does_even_if_substitutes_are_listed_apart(tmp_path):
    match = json.loads(simulated())
    events = match["events"]
    for at in [at for at, each in enumerate(events) if each["type"]["value"] == 18]:
        events[at : at + 2] = events[at + 1], events[at]
    assert_same_by_both_routes(tmp_path, match)


def test_shirts_and_formations_are_read_by_both_routes(tmp_path):
    match = json.loads(simulated())
    home = match["home"]
    ids = [each["playerId"] for each in home["players"]]
    home["formations"] = [
        {"formationName": "4231", "playerIds": ids[:11], "startMinuteExpanded": 0, "endMinuteExpanded": 60},
        {"formationName": "352", "playerIds": ids[11:], "startMinuteExpanded": 60, "endMinuteExpanded": 95},
    ]
    home["formations"][0]["formationSlots"] = list(range(1, 12))
    feed, page = (
        clean(each).appearances.filter(team_id=home["teamId"])
        for each in (as_feed(tmp_path, match), read_matches([(7, json.dumps(match).encode())]))
    )
    assert set(page["started", "formation"].rows()) == {(True, "4-2-3-1"), (False, "3-5-2")}
    assert set(feed["started", "formation"].rows()) == {(True, "4-2-3-1"), (False, None)}
    shirts = {(each["playerId"], each["shirtNo"] or None) for each in home["players"]}
    assert (
        set(feed["player_id", "shirt_number"].rows())
        == set(page["player_id", "shirt_number"].rows())
        <= shirts
    )


def test_a_real_match_with_a_red_card_an_own_goal_and_a_penalty_does_too(tmp_path, real_data):
    file = real_data / "whoscored/premier-league/2022-23/1640788.json"
    assert_same_by_both_routes(tmp_path, json.loads(file.read_bytes()))


@pytest.mark.parametrize(("formation", "midfielders"), [(b'Formation="343d"', 6), (b"", 20)])
def test_an_odd_formation_or_none_and_a_player_who_is_not_replaced(tmp_path, formation, midfielders):
    def change(f7):
        lines = f7.replace(b"<MatchPlayer ", b'<MatchPlayer Position="Midfielder" ')
        keepers = lines.replace(b'"Midfielder" Formation_Place="1" ', b'"Goalkeeper" Formation_Place="1" ')
        return keepers.replace(b'Formation="4231"', formation)

    match = json.loads(simulated())
    *played, last = [each for each in match["events"][:40] if "playerId" in each]
    match["events"] = [*played, last | {"type": {"value": 20}}]
    found = as_feed(tmp_path, match, change)
    assert found.lineups.filter(position="midfielder").height == midfielders
    assert found.events["player_id", "type"].row(-1) == (last["playerId"], "substitution_off")


def test_a_shot_keeps_its_foot_by_both_routes(tmp_path):
    match = json.loads(simulated())
    shots = [event for event in match["events"] if event["type"]["value"] in (13, 14, 15, 16)]
    for shot, code in zip(shots, (72, 20, 15), strict=False):
        others = [each for each in shot["qualifiers"] if each["type"]["value"] not in (72, 20, 15)]
        shot["qualifiers"] = [*others, {"type": {"value": code, "displayName": ""}}]
    for each in (as_feed(tmp_path, match), read_matches([(7, json.dumps(match).encode())])):
        assert clean(each).events.filter(type="shot")["foot"][:3].to_list() == ["left", "right", None]
