"""What is known of the matches in kloppy's samples."""

import json
from dataclasses import replace

import msgspec
import polars as pl
import pytest

from tests.feeds import by_two_routes, needs_kloppy, partitions, reading, sample, take
from tests.homes import update_lake
from tests.open_data import save
from xt_assets.stages.ingest.clean import clean
from xt_resources.competitions import Partition
from xt_resources.settings.models import BUILT_IN_RECIPES
from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.reading import events_of, frame_of
from xt_resources.sources.text_ids import numbered
from xt_resources.storage.home import Home
from xt_resources.tables.matches import APPEARANCES, EVENTS, HOLDINGS, MATCH_TEXT_IDS, MATCHES
from xt_resources.tables.ratings import PLAYER_RATINGS

pytestmark = needs_kloppy

MA3 = ("statsperform_event_ma3.json", "statsperform_event_ma1.xml")
IMPECT = tuple(f"impect_{name}.json" for name in ("events", "lineups", "squads", "players"))
# The files, where the match goes, its result, shots and minutes, and one player's side and minutes.
WHOLE = {
    "opta": (MA3, "2-bundesliga 2021-22", ("Hamburger SV", 2, 1), 33, 97.7, ("Tim Leibold", "left", 97.7)),
    "v3": (
        ["wyscout_events_v3.json"],
        "serie-a 2020-21",
        ("Juventus", 3, 0),
        32,
        92.1,
        ("Juan Cuadrado", "right", 77.6),
    ),
    "v2": (
        ["wyscout_events_v2.json"],
        "unknown-league 1970",
        ("Liverpool", 3, 2),
        33,
        97.7,
        ("Joe Gomez", "right", 97.7),
    ),
    "impect": (
        IMPECT,
        "competition-1 2019-20",
        ("Home Team FC", 5, 2),
        22,
        95.9,
        ("Mark Thomas", "left", 58.2),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_sample_builds_alone_with_its_score_shots_direction_and_minutes(tmp_path, monkeypatch, name):
    if name != "opta":  # Fitting fine grids takes half the time, and is the same for every provider.
        for recipe, choices in BUILT_IN_RECIPES.items():
            monkeypatch.setitem(BUILT_IN_RECIPES, recipe, choices | {"zones": "6x4"})
    files, partition, result, shots, minutes, (player, side, played) = WHOLE[name]
    report = take(tmp_path, *map(sample, files))
    assert (report.added, report.problems, partitions(tmp_path)) == (1, [], [partition])
    update_lake(tmp_path / "home")
    lake, held = Home(tmp_path / "home").lake, Partition(*partition.split())
    matches, events, appearances = (lake.read(table, held) for table in (MATCHES, EVENTS, APPEARANCES))
    assert matches["home_team", "home_goals", "away_goals"].rows() == [result]
    assert matches["minutes"].item() == pytest.approx(minutes, abs=0.1)
    assert not any(words in str(matches["flag"].item()) for words in ("mirrored", "the score is", "pitch"))
    taken = events.filter(type="shot")
    assert (taken.height, taken["success"].sum()) == (shots, sum(result[1:]))
    assert taken.group_by("team_id", "period").agg(pl.median("start_x"))["start_x"].min() > 80
    goals = taken.filter("success")
    assert (
        goals["goal_y"].abs().max() < 3.66
        and goals["goal_z"].max() < 2.44
        and not goals["goal_y"].has_nulls()
    )
    assert appearances.filter("started").height == 22
    [own] = appearances.filter(player=player).to_dicts()
    assert own["minutes"] == pytest.approx(played, abs=0.1)
    across = events.filter(player_id=own["player_id"])["start_y"].median()
    assert across > 45 if side == "left" else across < 23
    if name == "opta":  # A 4-3-3 against a 4-5-1.
        assert appearances.filter("started", position="midfielder").height == 6
    if name == "v3":  # He replaced a winger, in a change of three.
        assert appearances.filter(player="Maya Yoshida")["position"].item() == "centre-back"
    # Only Opta's has a red card that stands, with 25:50 to play.
    assert appearances["minutes"].sum() == pytest.approx(22 * minutes - 25.8 * (name == "opta"), abs=1.5)
    assert lake.read(PLAYER_RATINGS, held)["xt"].abs().sum() > 0.5
    assert lake.read(HOLDINGS, held)["credit"].item().endswith(", under licence.")
    texts = lake.read(MATCH_TEXT_IDS, held)["provider_match_id"].to_list()
    assert texts == ["71pif9hi2vwzp6q0xzilyxst0"] * (name == "opta")


def test_sportec_is_turned_to_attack_one_way_whatever_the_order_of_its_events(tmp_path):
    text = sample("sportec_events.xml").read_text(encoding="utf-8")
    start, *events = text.removesuffix("\n").removesuffix("</PutDataRequest>").split("<Event ")
    shuffled = "<Event ".join([start, *reversed(events)]) + "</PutDataRequest>"
    take(tmp_path, save(tmp_path / "in", {"a": shuffled.encode()}), sample("sportec_meta.xml"))
    assert partitions(tmp_path) == ["bundesliga 2019-20"]
    matches, events, _, _ = clean(reading(tmp_path))
    assert events.filter(type="shot")["start_x"].round().to_list() == [84, 86, 98, 84, 94]
    assert events.filter(restart="corner")["start_x", "start_y", "is_cross"].rows() == [(105, 68, True)]
    assert "only 9 passes" in matches["flag"].item()


def test_an_f24_gets_its_date_from_the_f7_and_its_id_from_the_file(tmp_path):
    game = b'<Game id="985123" competition_name="English Premier League" season_name="Season 2018/2019">'
    files = {"a": sample("opta_f24.xml").read_bytes().replace(b"<Game>", game)}
    take(tmp_path, save(tmp_path / "in", files), sample("opta_f7.xml"))
    assert partitions(tmp_path) == ["premier-league 2018-19"]
    found = reading(tmp_path)
    assert [tuple(map(str, row)) for row in found.results["match_id", "kickoff", "home_team"].rows()] == [
        ("985123", "2018-09-23 15:00:00", "FC København")
    ]
    assert "Zeca" in found.lineups["player"] and set(found.events["period"]) == {1, 2, 3, 4}
    # One of its two shots is from the team's own corner flag, which does not make the match face backwards.
    assert "most of it is missing" in clean(found).matches["flag"].item()


def test_v3_events_alone_give_the_same_play_and_nearly_the_same_minutes(tmp_path):
    whole = json.loads(sample("wyscout_events_v3.json").read_bytes())
    foul = next(event for event in reversed(whole["events"]) if event["infraction"])
    foul["infraction"]["redCard"] = True
    for name, content in {"whole": whole, "bare": {"events": whole["events"]}}.items():
        take(tmp_path / name, save(tmp_path / name / "in", {"match.json": content}))
    whole, bare = (clean(reading(tmp_path / name)) for name in ("whole", "bare"))
    assert "no team sheet" in bare.matches["flag"].item()
    assert bare.events.filter(type="pass").height == whole.events.filter(type="pass").height == 1145
    both = whole.appearances.join(bare.appearances, on="player_id")
    assert both.height == 31 and both["started"].equals(both["started_right"])
    assert (both["minutes"] - both["minutes_right"]).abs().mean() < 1.5
    assert both.filter("sent_off", "sent_off_right")["player_id"].to_list() == [foul["player"]["id"]]


def assert_alike(one, other):
    both = by_two_routes(one, other)
    assert both["goals"].equals(both["goals_right"]) and both["shots"].equals(both["shots_right"])
    assert both["goals"].sum() > 3 and both.select(pl.corr("xt", "xt_right")).item() >= 0.98


def test_wyscout_through_kloppy_agrees_with_our_own_reader_and_then_counts_once(tmp_path):
    take(tmp_path, sample("wyscout_events_v2.json"))
    through_kloppy = reading(tmp_path)
    starters = through_kloppy.lineups.filter("started")
    sides = {
        str(team): {
            "teamId": team,
            "side": side,
            "score": score,
            "formation": {
                "lineup": [{"playerId": each} for each in starters.filter(team_id=team)["player_id"]]
            },
        }
        for team, side, score in ((1631, "home", 2), (1612, "away", 3))
    }
    match = {"wyId": 2499773, "dateutc": "2017-09-23 16:30:00", "status": "Played", "teamsData": sides}
    events = json.loads(sample("wyscout_events_v2.json").read_bytes())["events"]
    events = [
        event | {"eventId": event["eventName"], "subEventId": event["subEventName"]} for event in events
    ]
    take(tmp_path, save(tmp_path / "open", {"events_England.json": events, "matches_England.json": [match]}))
    assert partitions(tmp_path) == ["premier-league 2017-18"]
    assert_alike(through_kloppy, reading(tmp_path))


def test_statsbomb_through_the_mapping_agrees_with_our_own_reader(tmp_path):
    from kloppy import statsbomb

    files = [sample(f"statsbomb_15986_{kind}.json") for kind in ("event", "lineup")]
    take(tmp_path, *files)
    ours = reading(tmp_path)
    assert ours.events.filter(type="shot").height == 27
    rows = mapping.played(statsbomb.load(*files, coordinates="statsbomb")).rows
    ends = ours.events.filter(type="period_end").with_columns(pl.col("event_no") + 100_000)
    mapped = numbered(replace(ours, events=events_of(frame_of({"15986": msgspec.json.encode(rows)})))).events
    assert_alike(ours, replace(ours, events=pl.concat([mapped, ends])))


@pytest.mark.parametrize("version", ["v2", "v3"])
def test_wyscouts_shots_keep_their_foot(tmp_path, version):
    take(tmp_path, sample(f"wyscout_events_{version}.json"))
    shots = reading(tmp_path).events.filter(type="shot")
    assert set(shots.filter(body_part="foot")["foot"]) == {"left", "right"}
    assert not shots.filter(body_part="head")["foot"].count()
