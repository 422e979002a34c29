from datetime import date

import pytest

from tests.site import Reply, Site
from tests.understat import readings, season
from xt_resources.competitions import Partition, running_season
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.sources.contract import Selection
from xt_resources.sources.understat.source import SOURCE
from xt_resources.storage.home import Home

EPL = Partition("premier-league", "2020-21")
HOLDING_PAGE = "<html><head><title>understat.com</title></head><body>We will be back soon.</body></html>"


def serve(site, year=2020, played=None):
    def for_scripts(reply):
        return lambda request: reply if request.headers["X-Requested-With"] else Reply(status=404)

    league, matches = season(year, played=played)
    site.routes[f"/getLeagueData/EPL/{year}"] = for_scripts(league)
    site.routes |= {f"/getMatchData/{key}": for_scripts(match) for key, match in matches.items()}
    site.requests.clear()


@pytest.fixture
def site():
    with Site({"/": "<html></html>"}) as site:
        serve(site)
        yield site


def home_for(site, folder, http=""):
    (folder / "xt.toml").write_text(
        f'[http]\npause_seconds = 0\nretries = 0\n{http}\n[understat]\nbase_url = "{site.url}"\n',
        encoding="utf-8",
    )
    return Home.locate(folder)


@pytest.fixture
def home(site, tmp_path):
    return home_for(site, tmp_path)


def fetch(home, partition=EPL):
    SOURCE.fetch(home, partition, lambda done, total: None)


def with_shots(home, partition=EPL):
    return readings(home)[partition].matches["has_shots"].sum()


def test_a_finished_season_is_fetched_once(site, home):
    assert SOURCE.is_pending(home, EPL)
    fetch(home)
    assert with_shots(home) == 12
    site.requests.clear()
    fetch(home)
    assert not SOURCE.is_pending(home, EPL)
    assert site.asked() == []


def test_robots_txt_is_obeyed_and_the_refusal_names_the_alternatives(site, home, tmp_path):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /\n"
    with pytest.raises(Refused, match=r"robots\.txt.*xt import --source understat.*event source"):
        fetch(home)
    assert site.asked() == ["/robots.txt"]
    fetch(home_for(site, tmp_path, "obey_robots = false"))
    assert with_shots(home) == 12


def test_a_holding_page_with_status_200_stops_the_fetch_and_is_not_kept(site, home):
    site.block("", Reply(HOLDING_PAGE))
    with pytest.raises(Refused, match=r"holding page.*offline"):
        fetch(home)
    assert home.raw("understat").partitions() == []
    assert site.asked("getMatchData") == []


def test_a_fetch_cut_short_keeps_what_it_has_and_resumes(site, home):
    site.block("getMatchData/2020003", Reply(HOLDING_PAGE))
    with pytest.raises(Refused):
        fetch(home)
    assert with_shots(home) == 3
    site.mend()
    site.requests.clear()
    fetch(home)
    assert len(site.asked("getMatchData")) == 9
    assert with_shots(home) == 12


def test_one_bad_or_absent_match_does_not_hold_up_the_others(site, home):
    site.fail("2020001", Reply({"error": "busy"}))
    site.block("2020002", Reply(status=404))
    with pytest.raises(XtError, match="2020001"):
        fetch(home)
    assert with_shots(home) == 10
    fetch(home)
    assert with_shots(home) == 11
    assert not SOURCE.is_pending(home, EPL)


def test_a_running_season_fetches_only_its_new_results(site, home):
    running = Partition("premier-league", running_season(date.today()))
    for played in (4, 6):
        serve(site, int(running.season[:4]), played)
        fetch(home, running)
    assert len(site.asked("getMatchData")) == 2
    assert with_shots(home, running) == 6
    assert SOURCE.is_pending(home, running)


def test_an_abandoned_season_is_not_asked_for_again(site, home):
    serve(site, played=4)
    fetch(home)
    assert not SOURCE.is_pending(home, EPL)


def test_another_season_sent_in_its_place_is_not_kept(site, home):
    site.routes["/getLeagueData/EPL/2020"] = season(2019)[0]
    with pytest.raises(XtError, match="no matches of premier-league 2020-21"):
        fetch(home)
    assert home.raw("understat").partitions() == []


def test_what_is_wanted(home):
    assert len(SOURCE.wanted(home, Selection())) == 15
    assert SOURCE.wanted(home, Selection(("premier-league",), ("2020",))) == [EPL]
    with pytest.raises(UsageError, match="2014-15"):
        SOURCE.wanted(home, Selection(seasons=("2010-11",)))
