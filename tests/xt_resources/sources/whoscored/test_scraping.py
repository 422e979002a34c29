import json
import os
import subprocess
import sys
import threading
from datetime import UTC, date, datetime, timedelta

import pytest
from filelock import FileLock
from polars.testing import assert_frame_equal

from tests.command import ROOT, xt, xt_rows
from tests.site import BLOCK_PAGE, Reply
from tests.whoscored_site import IN_PLAY, NOT_STARTED, WhoScoredSite, match_page, simulated
from xt_resources.competitions import TOP_FIVE, Partition, running_season
from xt_resources.errors import Refused, XtError
from xt_resources.http.browser import find_browser
from xt_resources.sources.contract import Selection
from xt_resources.sources.importing import take_files
from xt_resources.sources.whoscored import plan
from xt_resources.sources.whoscored.fixtures import FixtureList, WhoScoredFixture, load_fixtures, settle
from xt_resources.sources.whoscored.ledger import ledger_path
from xt_resources.sources.whoscored.source import SOURCE
from xt_resources.sources.whoscored.stored import held_ids
from xt_resources.storage.home import Home

SEASON = Partition("premier-league", "2022-23")
RUNNING = Partition("premier-league", running_season(date.today()))


@pytest.fixture(scope="module")
def matches():
    return simulated(teams=3, rounds=3)


@pytest.fixture
def site(matches):
    with WhoScoredSite() as site:
        site.add(*SEASON, matches)
        yield site


@pytest.fixture
def make_home(site, tmp_path):
    def make(more="", **settings):
        (tmp_path / "home").mkdir(exist_ok=True)
        (tmp_path / "home" / "xt.toml").write_text(site.settings(**settings) + more, encoding="utf-8")
        return Home(tmp_path / "home")

    return make


def fetch(home, partition=SEASON):
    SOURCE.fetch(home, partition, lambda done, total: None)


def stored(home, partition=SEASON):
    raw = home.raw("whoscored")
    return {match_id: raw.read(partition, f"{match_id}.json") for match_id in held_ids(raw, partition)}


def first_half(data):
    match = json.loads(data)
    return json.dumps(match | {"events": [e for e in match["events"] if e["period"]["value"] == 1]}).encode()


def test_a_scrape_stores_each_match_and_a_second_asks_for_nothing(site, make_home, matches):
    home = make_home()
    assert SOURCE.is_pending(home, SEASON)
    fetch(home)
    assert stored(home) == matches
    assert SOURCE.read(home, SEASON).fixtures["is_played"].to_list() == [True] * 3
    site.requests.clear()
    assert not SOURCE.is_pending(home, SEASON)
    fetch(home)
    ledger_path(home, SEASON).unlink()
    fetch(home)
    assert site.asked() == []


def test_a_scrape_of_real_matches_reads_the_same_as_an_import(site, make_home, real_data, tmp_path):
    files = sorted((real_data / "whoscored/premier-league/2022-23").iterdir())[::38]
    site.matches.clear()
    site.add(*SEASON, {int(file.stem): file for file in files})
    scraped, imported = make_home(), Home(tmp_path / "imported")
    fetch(scraped)
    take_files(imported, SOURCE, files)
    assert stored(scraped) == stored(imported)
    ours, theirs = SOURCE.read(scraped, SEASON), SOURCE.read(imported, SEASON)
    assert ours.results.height == 10
    assert_frame_equal(ours.events, theirs.events, check_row_order=False)


def test_a_running_season_gains_matches_as_they_finish(site, make_home):
    (a, first), (b, second), (c, third) = simulated(*RUNNING, teams=3, rounds=3).items()
    site.add(*RUNNING, {a: first})
    site.add(*RUNNING, {b: second}, status=IN_PLAY)
    site.add(*RUNNING, {c: third}, status=NOT_STARTED)
    home = make_home(fixtures_hours=6)
    fetch(home, RUNNING)
    assert site.match_pages() == [a]
    assert not SOURCE.is_pending(home, RUNNING)

    home = make_home(fixtures_hours=0)
    listing = home.raw("whoscored").path(RUNNING, "fixtures.json")
    written = listing.stat().st_mtime_ns
    assert SOURCE.is_pending(home, RUNNING)
    fetch(home, RUNNING)
    assert listing.stat().st_mtime_ns == written

    site.add(*RUNNING, {b: second})
    fetch(home, RUNNING)
    assert site.match_pages() == [a, b]
    assert SOURCE.read(home, RUNNING).fixtures["is_played"].to_list() == [True, True, False]


def test_only_broken_or_missing_matches_are_fetched_after_an_import(site, make_home, matches):
    (a, whole), (b, cut), (c, damaged) = matches.items()
    home = make_home()
    raw = home.raw("whoscored")
    raw.write(Partition("la-liga", "2022-23"), f"{a}.json", whole)
    raw.write(SEASON, f"{b}.json", first_half(cut))
    raw.write(SEASON, f"{c}.json", damaged)
    fetch(home)
    assert site.match_pages() == [b]
    raw.path(SEASON, f"{c}.json").write_bytes(b"damaged")
    assert SOURCE.is_pending(home, SEASON)
    fetch(home)
    assert stored(home) == matches
    assert raw.partitions() == [SEASON]


def test_a_match_without_whole_data_is_tried_a_bounded_number_of_times(site, make_home, matches):
    a, b, c = matches
    site.matches[a].data, site.matches[b].data = b"null", first_half(matches[b])
    site.block(f"/matches/{c}/", Reply(status=404))
    home = make_home(attempts=2)
    for _ in range(3):
        fetch(home)
    assert site.match_pages() == [a, b, c] * 2
    assert stored(home) == {}
    assert not SOURCE.is_pending(home, SEASON)
    site.add(*SEASON, {a: matches[a]})
    fetch(make_home(attempts=3))
    assert stored(home) == {a: matches[a]}


REFUSALS = {
    "403": Reply(status=403),
    "429": Reply(status=429),
    "block page": Reply(BLOCK_PAGE),
    "consent page": Reply("<html><body>We value your privacy</body></html>"),
}


@pytest.mark.parametrize("reply", REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_stops_the_scrape_and_the_next_resumes(site, make_home, matches, reply):
    a, b, c = matches
    site.block(f"/matches/{b}/", reply)
    home = make_home()
    with pytest.raises(Refused, match=r"xt\.toml"):
        fetch(home)
    assert stored(home) == {a: matches[a]}
    assert c not in site.match_pages()
    site.mend()
    fetch(home)
    assert stored(home) == matches
    assert site.match_pages().count(a) == 1


def test_a_refusal_is_foretold_and_comes_with_every_remedy(site, make_home):
    site.block("/regions/", Reply(status=403))
    home = make_home()
    assert "will probably refuse plain requests" in SOURCE.estimate(home, [SEASON])
    with pytest.raises(Refused) as refusal:
        fetch(home)
    for remedy in ("browser = true", '".[browser]"', "browser_window = true", "pause_seconds", "xt import"):
        assert remedy in str(refusal.value)


@pytest.mark.slow
def test_a_blocked_build_publishes_what_it_has_and_says_what_to_do(site, make_home, matches):
    a, b, c = matches
    site.block(f"/matches/{c}/", Reply(status=403))
    home = make_home().root
    done = xt(home, "build", "--source", "whoscored", "--league", "EPL", "--season", "22/23", status=1)
    assert "will take about" in done.stderr
    assert "browser = true" in done.stderr.splitlines()[-1]
    assert xt_rows(home, "sql", "select match_id from matches order by 1") == [
        {"match_id": a},
        {"match_id": b},
    ]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["500", "stall", "cut", "cut unannounced", "another match"])
def test_a_fault_on_one_page_loses_only_that_match_until_the_next_run(site, make_home, matches, fault):
    a, b, c = matches
    page = match_page(a, matches[a])
    reply = {
        "500": Reply(status=500),
        "stall": Reply(page, stall=30),
        "cut": Reply(page, cut_after=50_000),
        "cut unannounced": Reply(page, cut_after=50_000, headers={"Content-Length": None}),
        "another match": Reply(match_page(b, matches[b])),
    }[fault]
    site.block(f"/matches/{a}/", reply)
    home = make_home(http={"timeout_seconds": 1.5, "retries": 0}, attempts=1)
    with pytest.raises(XtError, match=f"Match {a}") as raised:
        fetch(home)
    assert not isinstance(raised.value, Refused)
    assert stored(home) == {b: matches[b], c: matches[c]}
    site.mend()
    fetch(home)
    assert stored(home) == matches


@pytest.mark.parametrize("route", ["/tournaments/2$", "/seasons/", "/data/"])
def test_a_strange_page_in_place_of_a_list_is_not_taken_for_an_empty_season(site, make_home, route):
    site.block(route, REFUSALS["consent page"])
    home = make_home(fixtures_hours=6)
    with pytest.raises(Refused):
        fetch(home)
    assert home.raw("whoscored").partitions() == []
    assert SOURCE.is_pending(home, SEASON)


def test_robots_txt_is_obeyed_unless_switched_off(site, make_home, matches):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /\n"
    with pytest.raises(Refused, match=r"robots\.txt"):
        fetch(make_home())
    assert site.asked() == ["/robots.txt"]
    fetch(home := make_home(http={"obey_robots": False}))
    assert stored(home) == matches


def test_a_killed_scrape_loses_nothing_and_locks_nobody_out(site, make_home, matches):
    a, b, c = matches
    reached = threading.Event()
    site.fail(f"/matches/{b}/", lambda request: reached.set() or Reply(stall=60))
    home = make_home()
    script = (
        "import sys; from xt_resources.sources.whoscored.source import *; "
        "SOURCE.fetch(Home.locate(sys.argv[1]), Partition(*sys.argv[2:]), print)"
    )
    with subprocess.Popen([sys.executable, "-c", script, home.root, *SEASON], cwd=ROOT) as scraper:
        try:
            assert reached.wait(120)
            fetch(home)  # Returns at once, and leaves the season to the build that has it.
            with FileLock(home.root / ".import.lock", timeout=0):
                pass
        finally:
            scraper.kill()
    assert stored(home) == {a: matches[a]}
    fetch(home)
    assert stored(home) == matches
    assert site.match_pages() == [a, b, b, c]


@pytest.mark.slow
def test_a_scrape_through_chromium(site, make_home, matches):
    if not find_browser() and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("Chromium is not installed")
    a, b, c = matches
    site.fail(f"/matches/{a}/", Reply(match_page(a, matches[a]), cut_after=50_000))
    site.fail(f"/matches/{b}/", Reply(status=302, headers={"Location": f"/Matches/{b}/Live"}))
    site.fail(f"/matches/{c}/", Reply(BLOCK_PAGE, status=403))
    home = make_home(http={"browser": True})
    with pytest.raises(Refused, match="403"):
        fetch(home)
    assert stored(home) == {a: matches[a], b: matches[b]}
    assert all("Chrome" in request.headers["User-Agent"] for request in site.requests)
    assert site.asked("robots|advert|favicon") == ["/robots.txt"]


def test_a_missing_browser_is_named(make_home):
    with pytest.raises(Refused, match="browser_path"):
        fetch(make_home(http={"browser": True, "browser_path": "no-such-browser"}))


def test_play_offs_are_left_out_of_the_top_five_and_kept_in_other_competitions(site, make_home, matches):
    a, b, c = matches
    site.add(*SEASON, {c: matches[c]}, stage=1)
    fetch(home := make_home("[leagues.cup]\nwhoscored_region = 250\nwhoscored_tournament = 12\n"))
    assert set(stored(home)) == {a, b}

    site.ids["cup"], cup = (250, 12), Partition("cup", "2022-23")
    games = simulated(*cup, teams=2)
    for stage, game in enumerate(games.items()):
        site.add(*cup, dict([game]), stage=stage)
    assert cup in plan.wanted(home, Selection(), date(2024, 1, 1))
    fetch(home, cup)
    assert stored(home, cup) == games


def test_a_season_that_the_site_lacks(site, make_home):
    home = make_home()
    with pytest.raises(XtError, match=r"no premier-league 2002-03\. Nearest: 2022-23"):
        fetch(home, Partition("premier-league", "2002-03"))
    with pytest.raises(XtError, match="whoscored_region"):
        fetch(home, Partition("euro", "2020"))
    fetch(home, RUNNING)  # Not listed yet.
    site.add(*RUNNING, {})
    fetch(home, RUNNING)  # Listed, with no stage.
    assert home.raw("whoscored").partitions() == []


def test_the_default_is_six_seasons_of_the_top_five_newest_first(make_home):
    home, today = make_home(http={"pause_seconds": 6}), date(2026, 12, 31)
    wanted = plan.wanted(home, Selection(), today)
    assert wanted[:5] == [Partition(league, "2026-27") for league in TOP_FIVE]
    assert (len(wanted), wanted[-1].season) == (30, "2021-22")
    assert "about 20 hours" in plan.estimate(home, wanted, today)
    assert plan.wanted(home, Selection(("la-liga",), ("2019-20",)), today) == [("la-liga", "2019-20")]


@pytest.mark.parametrize(
    ("named", "follow", "count"), [(RUNNING, True, 2), (RUNNING, False, 1), (SEASON, True, 1)]
)
def test_the_next_season_follows_one_that_was_named_while_running(site, make_home, named, follow, count):
    site.matches.clear()
    home = make_home(leagues=[named.league], seasons=[named.season], follow=follow)
    fetch(home, named)
    next_autumn = date(int(RUNNING.season[:4]) + 1, 9, 1)
    assert len(plan.wanted(home, Selection(), next_autumn)) == count


def test_a_list_is_final_only_when_fetched_after_the_season():
    played = WhoScoredFixture(1, 6, datetime(2020, 3, 1, tzinfo=UTC))
    cancelled = WhoScoredFixture(2, 7, datetime(2020, 4, 1, tzinfo=UTC))
    late = WhoScoredFixture(3, NOT_STARTED, datetime(2020, 9, 5, tzinfo=UTC))
    july, september = datetime(2020, 7, 15, tzinfo=UTC), datetime(2020, 9, 1, tzinfo=UTC)

    def settled(listed, now, before=(), has_gaps=False):
        return settle(listed, FixtureList(before), "2019-20", now, has_gaps)

    assert settled([played, played, cancelled], july) == FixtureList((played,), is_final=False)
    assert settled([played, cancelled], september) == FixtureList((played,), is_final=True)
    assert settled([played, late], september) == FixtureList((played, late), is_final=False)
    assert settled([played, late], september + timedelta(60)) == FixtureList((played,), is_final=True)
    assert settled([late], july, before=(played,)).matches == (played, late)
    assert not settled([played], september, has_gaps=True).is_final
    assert settled([played], september, before=(played,), has_gaps=True).is_final


def test_a_damaged_fixture_list_is_fetched_again(make_home, site):
    home = make_home(fixtures_hours=6)
    fetch(home)
    home.raw("whoscored").path(SEASON, "fixtures.json").write_bytes(b"damaged")
    assert SOURCE.read(home, SEASON).fixtures.is_empty()
    fetch(home)
    assert len(load_fixtures(home.raw("whoscored"), SEASON).matches) == 3
