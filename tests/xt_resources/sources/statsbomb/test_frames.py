"""Pressures, and 360 frames as one more file of a match."""

import json
from itertools import permutations

import polars as pl
import pytest

from tests.open_data import (
    import_into,
    make_home,
    quietly,
    save,
    statsbomb_event,
    statsbomb_events,
    statsbomb_files,
)
from tests.site import Site
from xt_resources.competitions import Partition
from xt_resources.sources.removed import removals
from xt_resources.sources.removing import plan_removal, remove, undo_removal
from xt_resources.sources.statsbomb.source import SOURCE

WORLD_CUP = Partition("world-cup", "2018")
KEEPER = {"teammate": False, "position": {"id": 1}, "location": [120, 40]}
PLAY = [
    statsbomb_event(10, 105, "Pass", end_location=[80, 40], height="Low Pass", recipient={"id": 109})
    | {"under_pressure": True},
    statsbomb_event(10, 205, "Pressure", (60, 20)) | {"counterpress": True, "duration": 0.5},
    statsbomb_event(20, 109, "Shot", (108, 40), outcome="Saved", freeze_frame=[KEEPER]),
]
EVENTS = [each | {"id": f"event-{each['index']}"} for each in statsbomb_events(PLAY)]
FILES = statsbomb_files({7001: EVENTS})
PASSES = [each["id"] for each in EVENTS if each["type"]["name"] == "Pass"]


def frames_of(ids, opponent=(72.0, 20.0)):
    players = [
        {"teammate": True, "actor": True, "keeper": False, "location": [60.0, 40.0]},
        {"teammate": False, "actor": False, "keeper": False, "location": list(opponent)},
    ]
    area = [0.0, 0.0, 120.0, 0.0, 120.0, 80.0]
    return [{"event_uuid": each, "visible_area": area, "freeze_frame": players} for each in ids]


def take(home, folder, files):
    return import_into(home, "statsbomb", save(folder, files))


def filmed(home):
    [partition] = home.raw("statsbomb").partitions()
    return SOURCE.read(home, partition).freeze_frames.filter(kind="camera")


def waiting(home):
    return [name for name in home.raw("statsbomb").names(Partition()) if name.startswith("waiting-frames")]


@pytest.fixture
def home(tmp_path):
    return make_home(tmp_path)


def test_events_alone_give_pressures_and_the_frames_of_shots(home, tmp_path):
    take(home, tmp_path / "in", FILES)
    reading = SOURCE.read(home, WORLD_CUP)
    assert reading.pressures["player_id", "x", "y", "is_counterpress"].rows() == [(205, 52.5, 51.0, True)]
    passes = reading.events.filter(type="pass")["under_pressure", "pass_height", "intended_receiver_id"]
    assert passes.rows() == [(False, None, None), (True, "low", 109), (False, None, None)]
    assert reading.freeze_frames["kind", "keeper_x", "keeper_y"].rows() == [("shot", 105, 34)]


@pytest.mark.parametrize("order", list(permutations(("matches/43/3.json", "events/7001.json", "360.json"))))
def test_frames_find_their_match_in_any_order(home, tmp_path, order):
    files = FILES | {"360.json": frames_of(PASSES)}
    for at, name in enumerate(order):
        assert not take(home, tmp_path / str(at), {name: files[name]}).problems
    assert filmed(home)["match_id", "opponents_x", "opponents_y"].rows() == [(7001, [63.0], [51.0])] * 3
    assert not waiting(home) and not removals(home)
    assert take(home, tmp_path / "again", files).updated == 1  # Only now do the line-ups come.
    assert take(home, tmp_path / "again", files).unchanged == 1
    assert not waiting(home) and not removals(home)


@pytest.mark.parametrize("layout", ["location", "x and y", "nested"])
def test_a_table_of_frames_reads_as_the_file_does(home, tmp_path, layout):
    rows = [
        {"id": frame["event_uuid"], "visible_area": str(frame["visible_area"])}
        | player
        | (
            {"location": str(player["location"])}
            if layout == "location"
            else dict(zip("xy", player["location"], strict=True))
        )
        for frame in frames_of(PASSES)
        for player in frame["freeze_frame"]
    ]
    table = pl.DataFrame(rows).drop(["location"] if layout != "location" else [])
    if layout == "nested":
        table = pl.DataFrame([{name: str(cell) for name, cell in each.items()} for each in frames_of(PASSES)])
    assert not take(home, tmp_path / "a", FILES | {"frames.csv": table.write_csv().encode()}).problems
    other = make_home(tmp_path / "other")
    take(other, tmp_path / "b", FILES | {"three-sixty/7001.json": frames_of(PASSES)})
    assert filmed(home).height == 3
    assert filmed(home).equals(filmed(other))


def test_frames_that_match_no_event_are_named(home, tmp_path):
    report = take(home, tmp_path / "a", FILES | {"three-sixty/7001.json": frames_of(["other", "version"])})
    assert any("7001.json: its 360 frames match no event of match 7001" in each for each in report.notices)
    assert filmed(home).is_empty() and waiting(home)
    take(home, tmp_path / "b", {"7001.json": frames_of([*PASSES, "stray"])})
    assert SOURCE.read(home, WORLD_CUP).remarks.rows() == [
        (7001, "1 of its 4 360 frames match none of its events")
    ]


def test_fewer_frames_do_not_replace_more(home, tmp_path):
    take(home, tmp_path / "a", FILES | {"three-sixty/7001.json": frames_of(PASSES)})
    assert "fuller copy" in take(home, tmp_path / "b", {"7001.json": frames_of(PASSES[:1])}).notices[-1]
    assert filmed(home).height == 3


def test_replaced_frames_can_be_put_back(home, tmp_path):
    take(home, tmp_path / "a", FILES | {"three-sixty/7001.json": frames_of(PASSES)})
    take(home, tmp_path / "b", {"7001.json": frames_of(PASSES, (96, 20))})
    assert filmed(home)["opponents_x"][0].to_list() == [84]
    undo_removal(home)
    assert filmed(home)["opponents_x"][0].to_list() == [63]


def test_frames_are_removed_and_put_back_with_their_match(home, tmp_path):
    take(home, tmp_path / "a", FILES | {"three-sixty/7001.json": frames_of(PASSES)})
    remove(home, plan_removal(home, [7001]))
    assert "frames-7001.json" not in home.raw("statsbomb").names(WORLD_CUP)
    undo_removal(home)
    assert filmed(home).height == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(frames_of(PASSES)).encode()[:-30], "cut off"),
        (frames_of(PASSES, ("near", "post")), "not StatsBomb's 360 frames"),
        ([{"event_uuid": "a", "freeze_frame": []}] * 20_001, "over 20,000 frames"),
    ],
    ids=["cut", "text", "long"],
)
def test_bad_frames_cost_only_themselves(home, tmp_path, content, cause):
    report = take(home, tmp_path / "in", FILES | {"three-sixty/7001.json": content})
    assert report.added == 1
    assert cause in report.problems[0]


def test_a_fetch_takes_the_frames_that_the_list_says_there_are(tmp_path):
    files = statsbomb_files({7001: EVENTS, 7002: statsbomb_events()}) | {
        "three-sixty/7001.json": frames_of(PASSES)
    }
    files["matches/43/3.json"][0]["match_status_360"] = "available"
    with Site({f"/{name}": content for name, content in files.items()}) as site:
        home = make_home(tmp_path, f'[http]\npause_seconds = 0\n[statsbomb]\nbase_url = "{site.url}"')
        SOURCE.fetch(home, WORLD_CUP, quietly)
        assert site.asked("three-sixty") == ["/three-sixty/7001.json"]
    assert filmed(home).height == 3
    assert not SOURCE.is_pending(home, WORLD_CUP)
