"""Feeds in the forms that people keep them in, and what Sportec's and Impect's events really say."""

import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.feeds import needs_kloppy, partitions, reading, sample, take
from tests.open_data import save
from xt_assets.stages.ingest.clean import clean

pytestmark = needs_kloppy


def loaded(name):
    return json.loads(sample(name).read_bytes())


def ma(number):
    return loaded(f"statsperform_event_ma{number}.json")


def read(folder, files, **named):
    contents = {
        name: each if isinstance(each, bytes) else json.dumps(each).encode() for name, each in files.items()
    }
    report = take(folder, save(folder / "in", contents), **named)
    assert not report.problems
    return clean(reading(folder))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return read(tmp_path_factory.mktemp("whole"), {"ma3.json": ma(3), "ma1.json": ma(1)})


def stripped():
    files = {"ma3.json": ma(3), "ma1.json": ma(1)}
    for file in files.values():
        del file["liveData"]["matchDetails"]["period"]
    for team in files["ma1.json"]["liveData"]["lineUp"]:
        del team["formationUsed"]
    return files


def listed():
    other = ma(1)
    other["matchInfo"]["id"] = "another"
    to_come = {"matchInfo": {"id": "later"}, "liveData": {"matchDetails": {"matchStatus": "Fixture"}}}
    return {"ma3.json": ma(3), "ma1.json": {"match": [other, ma(1), to_come]}}


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        stripped,
        listed,
        lambda: {"ma3.json": ma(3)},
        lambda: {"2021-09-11_Hamburger SV - Sandhausen.json": ma(3)["liveData"]},
        lambda: {f"{number}.json": f"W3cb({json.dumps(ma(number))});".encode() for number in (1, 3)},
    ],
)
def test_an_opta_match_is_the_same_however_it_is_kept(tmp_path, whole, files):
    found = read(tmp_path, files())
    assert_frame_equal(found.events.drop("match_id"), whole.events.drop("match_id"))
    result = ["home_team", "away_team", "home_goals", "away_goals", "minutes", "flag"]
    assert_frame_equal(found.matches[result], whole.matches[result])
    played = ["player_id", "position", "side", "started", "minutes"]
    assert_frame_equal(found.appearances[played], whole.appearances[played], check_row_order=False)


def test_live_data_that_does_not_show_the_home_side_learns_it_from_another_match(tmp_path):
    drawn = ma(3)["liveData"]
    del drawn["matchDetails"]["scores"]
    name = "2021-09-11_Hamburger SV - Sandhausen.json"
    assert not read(tmp_path, {name: drawn}, league="2. Bundesliga").matches["is_home_known"].item()
    later = json.loads(json.dumps(ma(3)).replace("2021-09-11", "2021-11-11"))
    found = read(tmp_path, {"later.json": later}, league="2. Bundesliga").matches
    assert found.select("home_team", "home_goals", "is_home_known").rows() == [("Hamburger SV", 2, True)] * 2


@pytest.mark.parametrize("status", ["Playing", "Suspended"])
def test_an_opta_match_that_is_not_over_is_called_unfinished(tmp_path, status):
    events = ma(3)
    events["liveData"]["matchDetails"] |= {"matchStatus": status, "periodId": 2}
    (problem,) = take(tmp_path, save(tmp_path / "in", {"ma3.json": json.dumps(events).encode()})).problems
    assert "unfinished" in problem


def test_impects_second_version_and_its_neutral_passes(tmp_path):
    events = loaded("impect_events.json")
    passes = [event for event in events if event["pass"] and event["actionType"] != "CLEARANCE"]
    arriving = [event for event in passes if event["result"] == "SUCCESS"]
    for event in arriving[:50]:
        event["result"] = "NEUTRAL" if event["pass"]["receiver"] else "SUCCESS"
    for event in [event for event in passes if event["result"] == "FAIL"][:20]:
        event |= {"pass": None, "end": None}
    competition = {"name": "1. Bundesliga", "countryId": 7, "gender": "MALE"}
    lists = {
        "iterations.json": [{"id": 1, "season": "19/20", "competition": competition, "dataVersion": "V3"}],
        "countries.json": [{"id": 7, "name": "Deutschland", "isoName": "Germany", "fifaName": "Germany"}],
    }
    found = read(tmp_path, {"events.json": events, "lineups.json": loaded("impect_lineups.json"), **lists})
    assert partitions(tmp_path) == ["bundesliga 2019-20"]
    assert found.events.filter(type="pass").height == len(passes)
    assert found.events.filter("success", type="pass").height >= len(arriving)


def test_a_sportec_duel_is_a_tackle_only_if_it_takes_the_ball():
    from xt_resources.sources.feeds.feed import Row
    from xt_resources.sources.sportec.feed import duel_rows

    duel = {"Type": "ground", "WinnerTeam": "a", "LoserTeam": "b", "LoserRole": "withBallControl"}
    kept, lost = (duel_rows(Row(1, 0), duel | {"PossessionChange": each}) for each in ("false", "true"))
    assert kept == [] and [row.type for row in lost] == ["dispossessed", "tackle"]


# What the other providers give for 98% of teams in a match.
USUAL = {
    "tackle": (7, 34),
    "dispossessed": (2, 24),
    "interception": (1, 40),
    "block": (1, 33),
    "recovery": (1, 77),
}


@pytest.mark.parametrize("source", ["sportec", "impect"])
def test_a_real_matchs_counts_are_like_other_providers(tmp_path, real_data, source):
    take(tmp_path, real_data / "feeds" / source)
    events = clean(reading(tmp_path)).events
    for kind, (fewest, most) in USUAL.items():
        counts = events.filter(type=kind)["team_id"].unique_counts()
        assert len(counts) == 2 and counts.is_between(fewest, most).all(), kind
    assert events.filter(type="save").height == events.filter(shot_result="saved").height
    assert not events.select(pl.col("is_through_ball").any()).item()
