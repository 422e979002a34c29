import polars as pl
import pytest

from tests.command import xt, xt_rows
from tests.homes import configure, forget_scores, update_lake
from tests.site import Site
from tests.understat import save, season, take
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.competitions import Partition
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home
from xt_resources.tables.contexg import CONTEXG_MATCHES, CONTEXG_WEIGHTS


@pytest.mark.slow
def test_understat_alone_is_fetched_built_and_ranked(tmp_path):
    league, matches = season(teams=range(1, 7), played=27)
    league["dates"][0]["goals"]["h"] = "9"
    routes = {"/getLeagueData/EPL/2020": league} | {f"/getMatchData/{k}": m for k, m in matches.items()}
    with Site(routes) as site:
        (tmp_path / "xt.toml").write_text(
            f'[http]\npause_seconds = 0\n[understat]\nbase_url = "{site.url}"\n', encoding="utf-8"
        )
        built = xt(tmp_path, "build", "--source", "understat", "--league", "EPL", "--season", "2020-21")
    assert "match 2020000 is kept and flagged: its shots add up to" in built.stderr
    assert "built-in prior weights" in built.stderr
    counts = "select count(*) as n from contexg_forecasts group by is_played order by is_played"
    assert xt_rows(tmp_path, "sql", counts) == [{"n": 3}, {"n": 27}]

    def ranked(metric, league=None, season=None):
        with open_database(Home(tmp_path)) as database:
            answer = top(database, TopRequest(metric, league, season))
        assert "prior weights" in answer.caption.title and "Understat" in answer.caption.credit
        assert "27 of " in answer.caption.coverage[0]
        return answer.records()

    best, *_, worst = ranked("contexg", "EPL", "2020/21")
    assert (best["rank"], best["team"], worst["team"]) == (1, "Club 1", "Club 6")
    assert best["value"] == pytest.approx(best["contexg_for"] - best["contexg_against"])
    conceded = [row["value"] for row in ranked("contexg_against")]
    assert conceded == sorted(conceded)
    with pytest.raises(UsageError, match="2020-21"):
        ranked("contexg", season="2019-20")


def test_a_new_result_touches_only_its_own_season_and_league(tmp_path):
    home = Home.locate(tmp_path / "home").create()
    # So few matches would otherwise be topped up from the running season.
    configure(home.root, '[training]\nseasons = ["2020-21"]')
    save(tmp_path / "in", *season(2020))
    save(tmp_path / "in", *season(2020, first_id=1), "La_liga_2020.json")
    take(home, save(tmp_path / "in", *season(2098, played=4), "EPL_2098.json"))
    update_lake(home.root)
    take(home, save(tmp_path / "in", *season(2098, played=5), "EPL_2098.json"))
    computed = update_lake(home.root)[1]
    assert "contexg_weights" not in computed
    touched = {partition for partitions in computed.values() for partition in partitions if partition}
    assert touched == {"premier-league 2098-99", "premier-league"}


def test_understat_beside_events_is_kept_apart(own_home, tmp_path):
    forget_scores(own_home)
    home = Home(own_home)

    def rated():
        return pl.concat(
            home.lake.read(CONTEXG_MATCHES, each) for each in home.lake.partitions(CONTEXG_MATCHES)
        )

    before = rated()
    take(home, save(tmp_path / "in", *season()))
    update_lake(home.root)
    assert rated().filter(source="simulated").equals(before)
    assert len(rated()) == len(before) + 12
    assert set(home.lake.read(CONTEXG_WEIGHTS, Partition())["source"]) == {"simulated", "understat"}


def test_an_event_home_rates_and_scores_every_match(simulated_home):
    query = """
        select count(*) = count(home_contexg) as all_rated, corr(home_contexg, home_xg) as agreement,
            (select list(distinct variant) from model_scores where model = 'contexg') as variants
        from matches left join contexg_matches using (league, season, match_id)
    """
    (found,) = xt_rows(simulated_home, "sql", query)
    assert found["all_rated"]
    assert 0.6 < found["agreement"] < 0.99
    assert {"goals", "xg", "contexg", "contexg - xg"} <= set(found["variants"])


def test_only_forecasts_after_the_training_seasons_are_marked_true(small_home):
    query = "select distinct season, is_true_forecast from contexg_forecasts order by all"
    assert [tuple(row.values()) for row in xt_rows(small_home, "sql", query)] == [
        ("2022-23", False),
        ("2023-24", True),
    ]
