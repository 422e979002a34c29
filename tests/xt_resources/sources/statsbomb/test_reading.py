import polars as pl
import pytest

from tests.open_data import cleaned, import_into, make_home, save, statsbomb_events, statsbomb_files
from tests.open_data import statsbomb_event as event
from xt_resources.sources.contract import get_source
from xt_resources.storage.raw import Raw


@pytest.fixture
def read(tmp_path):
    def read(*play, others=None, home_score=0):
        home = make_home(tmp_path)
        files = statsbomb_files({1: statsbomb_events(play)} | (others or {}), home_score)
        assert not import_into(home, "statsbomb", save(tmp_path / "in", files)).problems
        return cleaned(home, "statsbomb")

    return read


def in_play(tables, *columns):
    return tables.events.filter(pl.col("seconds").is_between(1, 2000)).select(columns).rows()


def test_carries_are_kept_in_metres_and_receipts_and_pressures_are_not(read):
    tables = read(
        event(10, 102, "Ball Receipt*", (24, 80)),
        event(10, 102, "Carry", (24, 80), end_location=[120, 60]),
        event(11, 203, "Pressure"),
    )
    assert in_play(tables, "type", "start_x", "start_y", "end_x", "end_y") == [("carry", 21, 0, 105, 17)]


def test_what_is_folded_into_a_pass_comes_before_it(read):
    tables = read(
        event(10, 102, "Pass", aerial_won=True, body_part="Head"),
        event(20, 203, "Pass", type="Interception", outcome="Pass Offside"),
    )
    assert in_play(tables, "type", "success", "is_first_time", "is_offside") == [
        ("aerial", True, False, False),
        ("pass", True, True, False),
        ("interception", False, False, False),
        ("pass", False, True, True),
    ]


def test_goals_count_once_without_the_shoot_out_and_keep_their_xg(read):
    tables = read(
        event(10, 109, "Shot", (108, 40), type="Penalty", outcome="Goal", statsbomb_xg=0.78),
        event(90, 109, "Own Goal For"),
        event(90, 203, "Own Goal Against", (2, 40)),
        event(30, 109, "Shot", (108, 40), period=5, type="Penalty", outcome="Goal"),
        home_score=2,
    )
    assert in_play(tables, "type", "team_id", "situation", "recorded_xg") == [
        ("shot", 1, "penalty", 0.78),
        ("own_goal", 2, None, None),
    ]
    assert tables.matches["flag"].item() is None


def test_players_have_their_known_names_positions_and_minutes(read):
    tables = read(
        event(600, 102, "Substitution", period=2, replacement={"id": 112, "name": "Full Name 112"}),
        event(1200, 204, "Foul Committed", card="Second Yellow"),
    )
    players = tables.appearances.filter(pl.col("player_id").is_in([102, 112, 204])).sort("player_id")
    assert players.select("player", "position", "side", "minutes", "sent_off").rows() == [
        ("Zé", "full-back", "right", 56, False),
        ("Full Name 112", "full-back", "right", 36, False),
        ("Full Name 204", "centre-back", "centre", 20, True),
    ]


def test_a_substitute_is_where_their_own_events_put_them(read):
    tables = read(
        event(600, 102, "Substitution", period=2, replacement={"id": 112, "name": "Full Name 112"}),
        event(700, 112, "Pressure", period=2) | {"position": {"id": 21}},
    )
    [spot] = tables.appearances.filter(player_id=112).select("position", "side").rows()
    assert spot == ("attacking midfielder or winger", "left")


def test_a_fault_in_one_match_rejects_that_match_alone(read):
    whole = statsbomb_events()
    tables = read(others={2: [*whole, whole[-1] | {"timestamp": "late"}], 3: whole[:4], 4: None})
    assert tables.matches["match_id"].to_list() == [1]
    assert sorted(tables.rejected_matches["match_id"]) == [2, 3]


def test_a_saved_shot_is_carried_on_from_the_keeper_to_the_goal_line(read):
    tables = read(
        event(10, 109, "Shot", (108, 30), outcome="Saved", end_location=[114, 36, 2]),
        event(20, 109, "Shot", (108, 30), outcome="Saved", end_location=[114, 42, 2]),
        event(30, 109, "Shot", (108, 30), outcome="Goal", end_location=[120, 38, 0]),
        event(40, 109, "Shot", (108, 30), outcome="Blocked", end_location=[110, 31]),
        home_score=1,
    )
    two_yards = pytest.approx(1.83)
    right = (pytest.approx(-1.83), two_yards)
    assert in_play(tables, "goal_y", "goal_z") == [right, right, (two_yards, 0), (None, None)]


def test_a_kick_keeps_its_foot(read):
    tables = read(*(event(10, 102, "Pass", body_part=part) for part in ("Left Foot", "Right Foot", "Head")))
    assert in_play(tables, "foot") == [("left",), ("right",), (None,)]


def test_a_new_round_parses_only_itself_and_reads_as_if_afresh(tmp_path, monkeypatch):
    home, opened, read = make_home(tmp_path), [], Raw.read
    files = statsbomb_files({each: statsbomb_events([event(each, 102, "Pass")]) for each in (1, 2, 3)})
    assert not import_into(home, "statsbomb", save(tmp_path / "in", files)).problems
    raw = home.raw("statsbomb")
    (season,) = raw.partitions()
    late = {name: raw.read(season, name) for name in ("events-1.json", "lineups-2.json")}

    def frames():
        reading = get_source("statsbomb").read(home, season)
        return {name: frame.rows() for name, frame in reading.frames.items()}

    afresh = frames()
    for name in late:
        raw.delete(season, name)
    assert frames() != afresh
    for name, content in late.items():
        raw.write(season, name, content)
    monkeypatch.setattr(Raw, "read", lambda self, of, name: opened.append(name) or read(self, of, name))

    assert frames() == afresh
    assert "events-2.json" in opened and "events-3.json" not in opened
