import json

import pytest

from tests.command import xt, xt_rows
from tests.open_data import (
    cleaned,
    import_into,
    make_home,
    quietly,
    save,
    wyscout_downloads,
    wyscout_events,
    wyscout_files,
    wyscout_match,
    wyscout_routes,
)
from tests.site import Reply, Site
from xt_resources.competitions import TOP_FIVE, Partition
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.sources.contract import Selection
from xt_resources.sources.wyscout.files import COMPETITIONS
from xt_resources.sources.wyscout.source import DOWNLOADS, SOURCE

ENGLAND = Partition("premier-league", "2017-18")
EVENTS_ZIP = f"/files/{DOWNLOADS['events.zip']}"


@pytest.fixture
def site():
    with Site(wyscout_routes()) as site:
        yield site


@pytest.fixture
def home(tmp_path, site):
    return make_home(tmp_path, f'[http]\nretries = 0\n[wyscout]\nbase_url = "{site.url}"')


def test_the_zips_import_as_seven_competitions_and_again_as_nothing_new(home, tmp_path):
    folder = save(tmp_path / "in", wyscout_downloads())
    assert import_into(home, "wyscout", folder).added == 7
    assert sorted(home.raw("wyscout").partitions()) == sorted(COMPETITIONS.values())
    again = import_into(home, "wyscout", folder)
    assert (again.added, again.updated, again.unchanged) == (0, 0, 7)


@pytest.mark.parametrize("step", [1, -1])
def test_files_can_come_one_at_a_time_in_any_encoding(home, tmp_path, step):
    for name, content in list(wyscout_files().items())[::step]:
        saved = {name.replace(".json", " (1).JSON"): json.dumps(content, indent=1).encode("utf-16")}
        assert not import_into(home, "wyscout", save(tmp_path / name[:3], saved)).problems
    assert home.raw("wyscout").partitions() == [ENGLAND]
    assert "Rolf Münster" in cleaned(home, "wyscout").appearances["player"]


def test_events_alone_say_what_else_is_needed(home, tmp_path):
    report = import_into(home, "wyscout", save(tmp_path / "in", {"events_England.json": wyscout_events()}))
    assert "matches_England.json, players.json, teams.json" in report.notices[0]
    assert "not in the matches file" in cleaned(home, "wyscout").rejected_matches["reason"].item()


def test_a_file_for_each_match_is_taken_once_a_list_has_the_match(home, tmp_path):
    files = {f"{key}.json": {"events": wyscout_events(key), "teams": {}, "players": []} for key in (1, 2)}
    folder = save(tmp_path / "in", files)
    first, _ = import_into(home, "wyscout", folder).problems
    assert "1.json: it has Wyscout's events, but not their competition, date, score or line-ups" in first
    save(folder, {"matches_England.json": [wyscout_match(1), wyscout_match(2)]})
    assert import_into(home, "wyscout", folder).added == 2
    assert sorted(cleaned(home, "wyscout", ENGLAND).matches["match_id"]) == [1, 2]


def test_the_matches_that_are_held_follow_an_events_file_that_was_restored_by_hand(home, tmp_path):
    import_into(home, "wyscout", save(tmp_path / "in", {"events_England.json": wyscout_events(1)}))
    assert [each.match_id for each in SOURCE.held(home, ENGLAND)] == [1]
    home.raw("wyscout").write(ENGLAND, "events.json", json.dumps(wyscout_events(2) * 2).encode())
    assert [each.match_id for each in SOURCE.held(home, ENGLAND)] == [2]


def test_misnamed_files_do_not_put_a_match_in_a_second_league(home, tmp_path):
    matches = [wyscout_match() | {"competitionId": 364}]
    import_into(home, "wyscout", save(tmp_path / "a", wyscout_files(matches=matches)))
    report = import_into(home, "wyscout", save(tmp_path / "b", wyscout_files(None, matches, "Spain")))
    assert (report.added, report.unchanged) == (0, 1)
    assert "it has matches of premier-league" in report.notices[0]
    assert home.raw("wyscout").partitions() == [ENGLAND]


def test_a_lesser_or_broken_file_loses_nothing(home, tmp_path):
    import_into(home, "wyscout", save(tmp_path / "a", wyscout_files()))
    lesser = wyscout_files([*wyscout_events(1)[:2], *wyscout_events(2)], [wyscout_match(2)])
    report = import_into(home, "wyscout", save(tmp_path / "b", lesser))
    assert (report.added, report.unchanged) == (1, 1)
    cut = {"events_England.json": json.dumps(wyscout_events(3)).encode()[:-40]}
    assert "cut off" in import_into(home, "wyscout", save(tmp_path / "c", cut)).problems[0]
    assert sorted(cleaned(home, "wyscout").matches["match_id"]) == [1, 2]


def test_damage_to_the_stored_events_is_named_and_an_import_mends_it(home, tmp_path):
    folder = save(tmp_path / "in", wyscout_files())
    import_into(home, "wyscout", folder)
    stored = home.raw("wyscout").path(ENGLAND, "events.json")
    stored.write_bytes(stored.read_bytes()[:-20])
    with pytest.raises(XtError, match="damaged"):
        SOURCE.read(home, ENGLAND)
    import_into(home, "wyscout", folder)
    assert len(cleaned(home, "wyscout").matches) == 1


def test_one_download_brings_the_five_leagues_and_no_tournament(home, site):
    for partition in SOURCE.wanted(home, Selection()):
        SOURCE.fetch(home, partition, quietly)
    assert {partition.league for partition in home.raw("wyscout").partitions()} == set(TOP_FIVE)
    assert len(site.asked(EVENTS_ZIP)) == 1
    assert not SOURCE.is_pending(home, ENGLAND)
    assert len(cleaned(home, "wyscout", ENGLAND).matches) == 1


def test_a_tournament_is_wanted_when_named_and_a_season_not_on_offer_is_refused(home):
    assert SOURCE.wanted(home, Selection(("euro",))) == [Partition("euro", "2016")]
    with pytest.raises(UsageError, match="has only premier-league 2017-18"):
        SOURCE.prepare(home, Selection(seasons=("2022-23",)))


@pytest.mark.parametrize(
    "reply",
    [
        Reply(wyscout_downloads()["events.zip"], cut_after=500),
        Reply(wyscout_downloads()["events.zip"][:500]),
        Reply("<p>Sorry"),
    ],
)
def test_a_bad_download_leaves_nothing_half_written(home, site, reply):
    site.fail(EVENTS_ZIP, reply)
    with pytest.raises(XtError):
        SOURCE.fetch(home, ENGLAND, quietly)
    assert home.raw("wyscout").partitions() == []
    SOURCE.fetch(home, ENGLAND, quietly)
    assert not SOURCE.is_pending(home, ENGLAND)


def test_robots_txt_is_obeyed(home, site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    with pytest.raises(Refused, match="xt import"):
        SOURCE.fetch(home, ENGLAND, quietly)
    assert site.asked() == ["/robots.txt"]


def test_the_command_line_lists_what_is_held_and_refuses_a_second_provider(home, tmp_path):
    folder = save(tmp_path / "in", wyscout_files())
    import_into(home, "wyscout", folder)
    rows = xt_rows(home.root, "competitions", "--source", "wyscout")
    assert [row["league"] for row in rows if row["held"]] == ["premier-league"]
    assert "cannot be pooled" in xt(home.root, "import", "--source", "statsbomb", folder, status=1).stderr
