"""Each provider's shoot-out comes out as the same kicks."""

import json

import pytest

from tests import open_data as files
from tests.feeds import needs_kloppy, reading, take
from tests.opta_files import f24_and_f7
from xt_assets.stages.ingest.shoot_outs import shoot_outs
from xt_resources.competitions import Partition
from xt_resources.frames import conform
from xt_resources.sources.contract import get_source
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.tables.matches import SHOOT_OUTS

START = 32


def kicks(read):
    return conform(SHOOT_OUTS, shoot_outs(read, read.results)).drop("match_id").rows()


def imported(folder, source, contents):
    home = files.make_home(folder)
    assert not files.import_into(home, source, files.save(folder / "in", contents)).problems
    return get_source(source).read(home, Partition(*home.raw(source).partitions()[0]))


def test_wyscout_tags_the_beaten_keeper_with_the_goal_too(tmp_path):
    play = [(5, 109, 35, [101]), (6, 201, 90, [101]), (40, 209, 35), (41, 101, 90)]
    events = files.wyscout_events(play=[files.wyscout_event(*each, period="P") for each in play])
    read = imported(tmp_path, "wyscout", files.wyscout_files(events, None))
    assert kicks(read) == [(1, 1, 109, True), (2, 2, 209, False)]
    assert shoot_outs(read, read.results.clear()).is_empty()


def test_statsbomb(tmp_path):
    play = [
        files.statsbomb_event(seconds, player, "Shot", (108, 40), period=5, type="Penalty", outcome=outcome)
        for seconds, player, outcome in ((5, 109, "Goal"), (40, 209, "Saved"))
    ]
    read = imported(tmp_path, "statsbomb", files.statsbomb_files({1: files.statsbomb_events(play)}, 0))
    assert kicks(read) == [(1, 1, 109, True), (2, 2, 209, False)]


@pytest.mark.parametrize("route", ["whoscored", pytest.param("opta", marks=needs_kloppy)])
def test_opta(tmp_path, route):
    match = json.loads(simulate_season("league", "2020-21", teams=2)[0].json)
    takers = {each["teamId"]: each for each in match["events"] if each["type"]["value"] == 15}
    outcomes = list(zip(takers.values(), (16, 15), strict=True))
    match["events"] += [
        shot | {"type": {"value": code}, "period": {"value": 5}, "minute": 121 + at}
        for at, (shot, code) in enumerate([(outcomes[0][0], START), *outcomes])
    ]
    if route == "opta":
        f24, f7 = f24_and_f7(7, match)
        f7 = f7.replace(b"</MatchInfo>", b'<Result Type="PenaltyShootout"/></MatchInfo>')
        saved = files.save(tmp_path / "in", {"a": f24, "b": f7})
        assert not take(tmp_path, saved, source="opta").problems
    read = reading(tmp_path) if route == "opta" else read_matches([(7, json.dumps(match).encode())])
    assert kicks(read) == [
        (number, shot["teamId"], shot["playerId"], code == 16)
        for number, (shot, code) in enumerate(outcomes, 1)
    ]
