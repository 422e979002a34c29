"""Teams ranked by the figures of their reports, and what their charts show."""

import pytest

from xt_assets.questions.charts.teams import rolling_xg
from xt_assets.questions.competitions.league_table import TableRequest, league_table
from xt_assets.questions.database import Database, ask
from xt_assets.questions.leaderboards.top import Leaderboard, top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.teams.team import TeamRequest, team
from xt_assets.questions.words import flag_in_words
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home


@pytest.mark.parametrize(("metric", "last"), [("ppda", None), ("xg", 5), ("xg_against", None)])
def test_a_teams_figure_and_rank_are_those_of_its_report(simulated_home, metric, last):
    home = Home(simulated_home)
    league = ask(home, top, TopRequest(metric, teams=True)).records()[0]["league"]
    line = ask(home, top, TopRequest(metric, league, last=last, teams=True)).records()[2]
    report = ask(home, team, TeamRequest(line["team_id"], league, line["season"], last))
    [figure] = (each for each in report.records("figures") if each["figure"] == metric)
    assert (line["value"], line["rank"]) == (figure["value"], figure["rank"])


def test_a_name_that_players_have_too_ranks_players(simulated_home):
    assert isinstance(ask(Home(simulated_home), top, TopRequest("xg")), Leaderboard)


def test_a_filter_for_players_is_refused_for_teams(simulated_home):
    with pytest.raises(UsageError, match="only by --league"):
        ask(Home(simulated_home), top, TopRequest("ppda", position="winger"))


def test_rolling_xg_averages_whole_runs_in_order_of_play():
    latest_first = [{"day": str(day), "xg": day, "xg_against": 1} for day in (4, 3, 2, 1)]
    assert rolling_xg(latest_first, 3).rows == [("3", 2, 1), ("4", 3, 1)]


def test_a_flag_is_put_in_a_readers_words():
    flag = "Saka has 4 actions for Arsenal in the second half while not on the pitch; something else"
    assert flag_in_words(flag) == "Saka's time on the pitch may be wrong; something else."


def test_a_result_with_only_its_score_counts_in_the_table_and_is_marked(own_database):
    before = league_table(own_database, TableRequest())
    match_id = before.records("matches")[0]["match_id"]
    own_database.query(f"delete from team_matches where match_id = {match_id}")
    own_database.query(
        f"update staging.schedule set result_from = 'openfootball' where match_id = {match_id}"
    )
    after = league_table(Database(own_database.connection), TableRequest())
    for name in ("team", "played", "points", "goal_difference", "form"):
        assert after.frame()[name].equals(before.frame()[name])
    assert after.frame()["score_only"].sum() == 2
    assert after.frame()["xg_for"].sum() < before.frame()["xg_for"].sum()
    assert "Results: openfootball." in after.caption.credit
