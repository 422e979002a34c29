import json
import shutil

import pytest

from tests.understat import features_of, player, readings, save, season, shot, take
from xt_resources.competitions import Partition
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

EPL = Partition("premier-league", "2020-21")
FIRST = 2020000


@pytest.fixture
def home(tmp_path):
    return Home.locate(tmp_path / "home").create()


def counts(report):
    assert report.problems == []
    return report.added, report.updated, report.unchanged


def stored(home):
    return {path: path.read_bytes() for path in (home.root / "raw").rglob("*.zst")}


def page(**parts):
    def escaped(value):
        text = json.dumps(value, ensure_ascii=False)
        return "".join(c if c.isalnum() else f"\\x{ord(c):02X}" for c in text)

    lines = (f"var {name}\t= JSON.parse('{escaped(value)}');" for name, value in parts.items())
    return f"<html><script>{''.join(lines)}</script></html>"


def test_importing_twice_changes_nothing(home, tmp_path):
    folder = save(tmp_path / "in", *season())
    assert counts(take(home, folder)) == (12, 0, 0)
    before = stored(home)
    assert counts(take(home, folder)) == (0, 0, 12)
    assert stored(home) == before


@pytest.mark.parametrize("form", ["page", "soccerdata", "old soccerdata", "utf-16", "zip"])
def test_every_saved_form_reads_the_same(home, tmp_path, form):
    league, matches = season()
    matches[FIRST]["shots"]["h"][0]["player"] = "N&#039;Golo Žužić"
    clean = Home.locate(tmp_path / "clean").create()
    take(clean, save(tmp_path / "plain", league, matches))
    folder = tmp_path / "in"
    folder.mkdir()
    for name, reply in {
        "league_1_season_2020": league,
        **{f"match_{k}": m for k, m in matches.items()},
    }.items():
        old = {f"{key}Data": value for key, value in reply.items()}
        if form == "page":
            (folder / f"{name}.html").write_text(page(**old), encoding="utf-8")
        else:
            text = json.dumps(old if form == "old soccerdata" else reply, indent=1, ensure_ascii=False)
            (folder / f"{name}.json").write_text(text, encoding="utf-16" if form == "utf-16" else "utf-8")
    path = tmp_path / shutil.make_archive(folder, "zip", folder) if form == "zip" else folder
    assert counts(take(home, path)) == (12, 0, 0)
    assert features_of(home).equals(features_of(clean))
    assert "N'Golo Žužić" in readings(home)[EPL].shots["player"]


def test_an_older_copy_never_replaces_a_fuller_one(home, tmp_path):
    early = save(tmp_path / "early", *season(played=4))
    assert counts(take(home, early)) == (4, 0, 0)
    assert counts(take(home, save(tmp_path / "late", *season()))) == (8, 0, 4)
    before = stored(home)
    (early / f"{FIRST}.json").write_text('{"shots": [], "rosters": []}')
    assert counts(take(home, early)) == (0, 0, 4)
    assert stored(home) == before


def test_a_corrected_match_stands_and_its_first_copy_is_untouched(home, tmp_path):
    league, matches = season()
    take(home, save(tmp_path / "in", league, matches))
    before = stored(home)
    matches[FIRST]["shots"]["h"][0]["xG"] = "0.987"
    assert counts(take(home, save(tmp_path / "in", league, matches))) == (0, 1, 11)
    assert before.items() < stored(home).items()
    assert readings(home)[EPL].shots["xg"].max() == 0.987


def test_a_league_is_known_by_its_clubs_and_otherwise_must_be_named(home, tmp_path):
    league, _ = season()
    assert "--league" in take(home, save(tmp_path / "a", league, {}, "saved.json")).problems[0]
    assert counts(take(home, tmp_path / "a", leagues=("serie-a",))) == (12, 0, 0)
    league, _ = season(first_id=1)
    league["dates"][0]["h"]["title"], league["dates"][0]["a"]["title"] = "Barcelona", "Real Madrid"
    take(home, save(tmp_path / "b", league, {}, "saved.json"))
    assert [partition.league for partition in readings(home)] == ["la-liga", "serie-a"]
    assert "la-liga 2020-21" in take(home, tmp_path / "b", leagues=("serie-a",)).problems[0]
    with pytest.raises(UsageError, match="does not cover world-cup"):
        take(home, tmp_path / "b", leagues=("world-cup",))


def test_a_league_is_not_held_twice_nor_replaced_by_another(home, tmp_path):
    folder = save(tmp_path / "a", *season(played=4), "saved.json")
    take(home, folder, leagues=("premier-league",))
    before = stored(home)
    assert "held as premier-league 2020-21" in take(home, folder, leagues=("serie-a",)).problems[0]
    other = save(tmp_path / "b", season(first_id=1)[0], {})
    assert "shares no match" in take(home, other).problems[0]
    assert stored(home) == before


def test_a_match_filed_under_the_wrong_league_follows_its_fixture_list(home, tmp_path):
    league, matches = season()
    take(home, save(tmp_path / "m", None, matches), leagues=("serie-a",))
    assert "no longer in serie-a" in take(home, save(tmp_path / "l", league, {})).notices[0]
    assert {place: len(each.shots["match_id"].unique()) for place, each in readings(home).items()} == {
        EPL: 12
    }


def test_matches_find_a_fixture_list_imported_before(home, tmp_path):
    league, matches = season()
    assert "no fixture list" in take(home, save(tmp_path / "m", None, matches)).problems[0]
    take(home, save(tmp_path / "l", league, {}))
    assert "its shots are not held. So are 11 more" in readings(home)[EPL].notes[0]
    assert counts(take(home, tmp_path / "m")) == (0, 12, 0)
    assert readings(home)[EPL].notes == []


def test_a_match_counts_though_the_fixture_list_is_older(home, tmp_path):
    take(home, save(tmp_path / "in", season(played=4)[0], season(played=6)[1]))
    matches = readings(home)[EPL].matches
    assert matches["is_played"].sum() == 6
    assert matches["flag"].drop_nulls().to_list() == ["its deep completions or PPDA are not held"] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"shots": {"h": [{"minute": "1"', "cut off"),
        (json.dumps({"shots": {"h": [shot(1, xg="NaN")]}}), "xG"),
        (json.dumps({"shots": {"h": [shot(1, "Sitter")]}}), "Sitter"),
        ('{"dates": []}', "no matches"),
        ('{"shots":' + "[" * 5000, "nested"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_taken(home, tmp_path, content, cause):
    folder = save(tmp_path / "in", *season())
    (folder / "7.json").write_text(content, encoding="utf-8")
    report = take(home, folder)
    assert report.added == 12
    assert len(report.problems) == 1
    assert "7.json" in report.problems[0]
    assert cause in report.problems[0]


def test_a_teams_page_is_not_taken_for_its_league(home, tmp_path):
    (file := tmp_path / "EPL_2020.html").write_text(
        page(datesData=season()[0]["dates"][:2], statisticsData={}), encoding="utf-8"
    )
    assert "not an Understat league or match" in take(home, file).problems[0]


def test_a_damaged_store_is_reported_and_mended_by_importing_again(home, tmp_path):
    take(home, folder := save(tmp_path / "in", *season()))
    whole = features_of(home)
    for path, content in stored(home).items():
        path.write_bytes(content[:-9])
    assert "damaged" in readings(home)[EPL].notes[0]
    take(home, folder)
    assert features_of(home).equals(whole)


def test_own_goals_repeats_and_red_cards(home, tmp_path):
    league, matches = season(played=2)
    league["dates"][0]["goals"] = {"h": "1", "a": "1"}
    matches[FIRST] = {
        "shots": {"h": [shot(10, "Goal", id="1"), shot(10, "Goal", id="2"), shot(70, "OwnGoal", 0)], "a": []},
        "rosters": {
            "h": {"1": player(1, 30, red_card=1, xGChain=0.4, xGBuildup=0.1)},
            "a": {
                "2": player(2, 50, red_card=1, roster_in=3),  # Shown on the bench.
                "3": player(3, 30, red_card=1, roster_out=2),
            },
        },
    }
    league["dates"][1]["goals"]["h"] = "9"
    take(home, save(tmp_path / "in", league, matches))
    reading = readings(home)[EPL]
    assert reading.matches["flag"][0] == "repeated shots were dropped (1)"
    assert "but the score was 9-" in reading.notes[1]
    appearances = reading.appearances.sort("player_id")
    assert appearances["sent_off_minute"].to_list() == [30, None, 80]
    assert appearances.select("xg_chain", "xg_buildup").row(0) == (0.4, 0.1)

    sides = features_of(home).filter(match_id=FIRST).sort("is_home", descending=True)
    assert sides["shot_result"].to_list() == [["goal"], []]
    minutes = [
        {name.removeprefix("minutes_"): value for name, value in row.items() if value}
        for row in sides.select("^minutes_.*$").to_dicts()
    ]
    assert minutes == [
        {"level_even": 20, "leading_even": 20, "leading_down": 40, "level_down": 10},
        {"level_even": 20, "trailing_even": 20, "trailing_up": 40, "level_up": 10},
    ]


def test_real_pages_and_replies(home, real_data):
    samples = real_data / "understat-samples"
    assert counts(take(home, samples / "match.html")) == (1, 0, 0)
    alone = readings(home)[EPL]
    assert alone.matches.select("home_team", "home_deep", "away_ppda").rows() == [
        ("Crystal Palace", 3, 10.7368)
    ]
    assert (len(alone.shots), len(alone.appearances)) == (19, 26)
    assert take(home, samples).problems == []
    held = {partition.season: reading for partition, reading in readings(home).items()}
    assert {name: len(reading.matches) for name, reading in held.items()} == dict.fromkeys(
        ["2020-21", "2022-23", "2026-27"], 380
    )
    assert held["2022-23"].players.filter(player="Erling Haaland")["xg_chain"].item() == pytest.approx(
        31.96, abs=0.01
    )
