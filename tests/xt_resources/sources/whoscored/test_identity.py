"""A match is known by its teams and kick-off, whatever its file is called."""

import json
import random
from functools import cache

import pytest

from tests.open_data import make_home, quietly, save
from tests.whoscored_site import WhoScoredSite, match_page, simulated
from xt_resources.competitions import Partition
from xt_resources.sources.importing import import_files
from xt_resources.sources.whoscored.source import SOURCE
from xt_resources.storage.home import Home

SEASON = Partition("premier-league", "2022-23")


@cache
def _whole():
    """A whole match, with few events so that it is quick."""
    (data,) = simulated(teams=2, rounds=1).values()
    found = json.loads(data)
    return found | {
        "events": [e for at, e in enumerate(found["events"]) if at < 9 or e["type"]["value"] in (16, 30)]
    }


def match(number, kickoff="2022-08-06T15:00:00"):
    """Its home team is 10 times the number."""
    found = _whole()
    ids = {found["home"]["teamId"]: 10 * number, found["away"]["teamId"]: 10 * number + 1}
    sides = {side: found[side] | {"teamId": ids[found[side]["teamId"]]} for side in ("home", "away")}
    events = [event | {"teamId": ids[event["teamId"]]} for event in found["events"]]
    return json.dumps(found | sides | {"startTime": kickoff, "events": events}).encode()


@pytest.fixture
def home(tmp_path):
    return make_home(tmp_path)


@pytest.fixture
def take(home, tmp_path):
    def take(files, league="premier-league"):
        folder = save(tmp_path / "in", files)
        return import_files(Home(home.root), "whoscored", [folder / name for name in files], league)

    return take


def held(home):
    """Each stored match's number, by id, read from the files themselves."""
    raw = home.raw("whoscored")
    return {
        int(name[:-5]): json.loads(raw.read(place, name))["home"]["teamId"] // 10
        for place in raw.partitions()
        for name in raw.names(place)
        if name[0].isdigit()
    }


def own_id(number):
    return 20220806_000000 + 10 * number


@pytest.mark.parametrize("folder", ["matches_220806", "saved_230115"])
def test_a_folders_number_is_not_the_id_of_all_its_matches(home, take, folder):
    files = {f"{folder}/game {'abcdef'[number - 1]}.json": match(number) for number in range(1, 7)}
    assert (take(files).added, take(files).unchanged) == (6, 6)
    assert held(home) == {own_id(number): number for number in range(1, 7)}


def test_a_misnamed_match_replaces_no_other_and_later_gets_its_id(home, take):
    take({"1640676.json": match(6)})
    report = take({"1640676.json": match(5)})
    assert "another match, 1640676" in report.notices[0]
    assert held(home) == {1640676: 6, own_id(5): 5}
    assert take({"1640675.json": match(5)}).updated == 1
    assert held(home) == {1640676: 6, 1640675: 5}


def test_the_same_teams_on_another_day_are_another_match(home, take):
    take({"1640676.json": match(6)})
    assert take({"1640676.json": match(6, "2022-08-09T15:00:00")}).added == 1
    assert len(held(home)) == 2


def test_a_match_that_was_abandoned_and_played_later_is_one_match(home, take):
    take({"1640676.json": json.dumps(json.loads(match(6)) | {"statusCode": 3}).encode()})
    assert take({"1640676.json": match(6, "2022-09-09T15:00:00")}).updated == 1
    assert held(home) == {1640676: 6}


def test_a_page_takes_its_id_back_from_a_misnamed_file(home, take):
    take({"1640676.json": match(5)})
    assert take({"page.html": match_page(1640676, match(6))}).added == 1
    assert held(home) == {1640676: 6, own_id(5): 5}


def test_another_name_edition_or_league_does_not_make_a_second_match(home, take):
    take({"1640675.json": match(5, "2022-08-06T20:00:00")})
    assert take({"7654321.json": match(5, "2022-08-07T04:00:00"), "a.json": match(5)}, "la-liga").matches == 1
    assert held(home) == {1640675: 5}


@pytest.mark.parametrize("form", [b"[%s, %s]", b"%s\n%s\n"])
def test_a_file_may_hold_several_matches(home, take, form):
    assert take({"1640675.json": form % (match(1), match(2))}).added == 2
    assert held(home) == {own_id(1): 1, own_id(2): 2}


def test_whatever_files_are_called_each_match_is_held_exactly_once(home, take):
    luck, seen = random.Random(0), set()
    for _ in range(40):
        files = {}
        for at in range(luck.randint(1, 3)):
            number, claimed = luck.randint(1, 5), 1640000 + luck.randint(1, 4)
            name, content = luck.choice(
                [
                    (f"{claimed}.json", match(number)),
                    (f"{claimed}/data{'abc'[at]}.json", match(number)),
                    ("saved.json", match(number)),
                    ("page.html", match_page(claimed, match(number))),
                ]
            )
            files["abc"[at] + "/" + name] = content
            seen.add(number)
        assert take(files).problems == []
        assert sorted(held(home).values()) == sorted(seen)
        assert {each.match_id: each.home_team_id // 10 for each in SOURCE.held(home, SEASON)} == held(home)


@pytest.mark.parametrize("other", [SEASON, Partition("la-liga", "2022-23")])
def test_a_match_that_the_first_release_stored_twice_counts_once(home, other):
    raw = home.raw("whoscored")
    raw.write(other, "220806.json", match(5))
    alone = SOURCE.checksums(home, other)["220806.json"]
    raw.write(SEASON, "1640675.json", match(5, "2022-08-06T16:00:00"))
    assert SOURCE.checksums(home, other)["220806.json"] != alone
    counted = [each for place in {SEASON, other} for each in SOURCE.read(home, place).results["match_id"]]
    assert counted == [1640675]
    ((match_id, reason),) = SOURCE.read(home, other).rejected_matches.rows()
    assert match_id == 220806
    assert "second copy of match 1640675" in reason


def test_a_fetch_gives_held_matches_their_ids_and_asks_only_for_the_rest(home, take):
    take({"saved.json": match(1), "1640003.json": match(2)}, "la-liga")
    with WhoScoredSite() as site:
        site.add(*SEASON, {1640000 + number: match(number) for number in (1, 3)})
        site.add(*SEASON, {1640009: match(1)})  # Listed again under another id.
        home.settings_file.write_text(site.settings(), encoding="utf-8")
        for _ in range(2):
            SOURCE.fetch(Home(home.root), SEASON, quietly)
        assert site.match_pages() == [1640003]
    assert sorted(held(home).values()) == [1, 2, 3]
    assert held(home)[1640003] == 3
    assert held(home)[own_id(2)] == 2
