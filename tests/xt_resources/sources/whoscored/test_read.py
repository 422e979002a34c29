"""The traps in Opta's data, planted in a simulated match and then found in real ones."""

import json

import polars as pl
import pytest

from xt_assets.stages.ingest.clean import clean
from xt_resources.competitions import Partition
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches, read_season
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

WHOLE = simulate_season("a", "2022-23", teams=2)[0].json


def cleaned(*matches):
    return clean(read_matches((at, json.dumps(match).encode()) for at, match in enumerate(matches)))


def of_type(match, code):
    return [event for event in match["events"] if event["type"]["value"] == code]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda match: {"events": match["events"][:900]}, "cut short"),
        (lambda match: {"events": match["events"][900:]}, "cut short"),
        (lambda match: {"events": []}, "no events"),
        (lambda match: {"statusCode": 3}, "during play"),
        (lambda match: {"score": "9 : 9"}, "the score is 9-9"),
        (lambda match: {"startTime": "soon"}, "no date"),
        (lambda match: {"home": match["home"] | {"players": []}}, "line-ups"),
        (lambda match: {"home": match["home"] | {"players": match["home"]["players"] * 2}}, "twice"),
        (lambda match: {"events": [each | {"x": 100 - each["x"]} for each in match["events"]]}, "wrong end"),
    ],
)
def test_a_damaged_match_is_rejected_and_the_others_are_kept(damage, reason):
    match = json.loads(WHOLE)
    tables = cleaned(match, match | damage(match))
    ((match_id, why),) = tables.rejected_matches.rows()
    assert match_id == 1 and reason in why
    assert [set(table["match_id"]) for table in tables[:3]] == [{0}] * 3


def test_a_season_read_again_parses_only_what_changed_and_is_as_if_read_afresh(tmp_path, monkeypatch):
    home, season, opened = Home(tmp_path).create(), Partition("a", "2022-23"), []
    raw, kept, read = home.raw("whoscored"), tmp_path / "lake/.parsed/whoscored/a", Raw.read
    monkeypatch.setattr(Raw, "read", lambda self, of, name: opened.append(name) or read(self, of, name))

    def frames():
        opened.clear()
        reading = read_season(home, "whoscored", season, {5: "a copy"})
        return {name: sorted(frame.rows(), key=str) for name, frame in reading.frames.items()}

    for match_id in (1, 2, 3, 5, 6):
        raw.write(season, f"{match_id}.json", WHOLE)
    frames()
    raw.delete(season, "1.json")
    raw.write(season, "2.json", json.dumps(json.loads(WHOLE) | {"score": "9 : 9"}).encode())
    raw.write(season, "4.json", WHOLE)
    raw.path(season, "6.json").write_bytes(b"damaged")

    updated = frames()
    assert opened == ["2.json", "4.json", "6.json"]
    assert [match_id for match_id, _ in updated["rejected_matches"]] == [2, 5, 6]
    assert frames() == updated and not opened
    kept.write_bytes(kept.read_bytes()[:-9] + b"bit rot..")
    assert frames() == updated and len(opened) == 4


def test_only_a_red_card_on_the_pitch_ends_a_players_minutes():
    match = json.loads(WHOLE)
    match["events"] = [event for event in match["events"] if event["type"]["value"] != 17]
    replaced, team = of_type(match, 18)[0], match["home"]["teamId"]
    keeper = next(player["playerId"] for player in match["home"]["players"] if player["position"] == "GK")
    card = replaced | {
        "type": {"value": 17},
        "cardType": {"value": 33},
        "period": {"value": 2},
        "minute": 89,
        "second": 30,
    }
    match["events"] += [card, card | {"playerId": keeper, "teamId": team}, card | {"playerId": None}]

    tables = cleaned(match)

    (sent_off,) = tables.appearances.filter("sent_off").rows(named=True)
    first_half = tables.events.filter(type="period_end", period=1)["seconds"][0]
    assert (sent_off["player_id"], sent_off["minutes"]) == (keeper, pytest.approx(first_half / 60 + 44.5))
    assert tables.events.filter(type="dismissal")["player_id"].to_list() == [keeper]


def test_extra_time_counts_and_a_shoot_out_does_not():
    match = json.loads(WHOLE)
    end, goal = of_type(match, 30)[0], of_type(match, 1)[0] | {"type": {"value": 16}, "period": {"value": 5}}
    match["events"] += [
        end | {"period": {"value": p}, "minute": m, "second": 0} for p, m in ((3, 106), (4, 121))
    ]
    match["events"].append(goal)
    assert cleaned(json.loads(WHOLE), match).matches.sort("match_id")["minutes"].diff()[1] == pytest.approx(
        32
    )


def test_known_facts_of_real_matches(real_data):
    names = ("1549615", "1903275", "1485349", "1485296", "1734996", "1485195", "1640933", "1640752")
    files = [next(real_data.glob(f"whoscored*/**/{name}.json")) for name in names]
    tables = clean(read_matches((int(file.stem), file.read_bytes()) for file in files))
    assert set(tables.rejected_matches["match_id"]) == {1549615, 1903275}
    lengths = dict(tables.matches.select("match_id", "minutes").rows())
    assert 93 < lengths[1485349] < 103 and 93 < lengths[1485296] < 103
    assert lengths[1734996] == pytest.approx(47 + 3 / 60 + 51 + 4 / 60)
    sent_off = tables.appearances.filter(pl.col("match_id").is_in([1485195, 1640933, 1640752]), "sent_off")
    # 1640933 has a red card on the pitch and another on the bench.
    assert sorted(sent_off["match_id"]) == [1485195, 1640933]


def test_the_goals_frame_is_in_metres_and_a_sweep_marks_what_the_keeper_did():
    match = json.loads(WHOLE)
    match["events"] = [event for event in match["events"] if event["type"]["value"] != 59]
    of_type(match, 13)[0].update(goalMouthY=54.8, goalMouthZ=38)
    pick_up = of_type(match, 52)[0]
    match["events"].insert(match["events"].index(pick_up), pick_up | {"type": {"value": 59}, "x": 0, "y": 0})
    events = cleaned(match).events
    assert events.filter(shot_result="off_target")["goal_y", "goal_z"].row(0) == pytest.approx((3.66, 2.44))
    assert events.filter(keeper_action="sweep").select("type", "player_id").rows() == [
        ("claim", pick_up["playerId"])
    ]
    assert events.filter(keeper_action="high_claim").height == len(of_type(match, 11))


def test_a_substitute_who_handles_the_ball_is_a_keeper_whoever_made_way():
    match = json.loads(WHOLE)
    arrival = of_type(match, 19)[0]

    def position():
        return cleaned(match).appearances.filter(player_id=arrival["playerId"])["position"].item()

    assert position() != "goalkeeper"
    match["events"].insert(match["events"].index(arrival) + 1, arrival | {"type": {"value": 52}})
    assert position() == "goalkeeper"
