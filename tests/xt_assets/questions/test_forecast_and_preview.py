"""`xt forecast` and `xt preview`, in the shared homes."""

import pytest
from pytest import approx

import expected_threat
from tests.command import rows_in_process
from xt_resources.errors import UsageError

COLUMNS = [
    "team",
    "played",
    "points",
    "final_points",
    "final_low",
    "final_high",
    "title",
    "top_four",
    "relegation",
]


@pytest.fixture
def running(small_home):
    return expected_threat.open(small_home)


def test_a_forecast_starts_from_the_table(running, small_home):
    forecast = running.forecast()
    assert forecast.columns[: len(COLUMNS)] == COLUMNS
    assert sorted(forecast["team", "played", "points"].rows()) == sorted(
        running.table()["team", "played", "points"].rows()
    )
    printed = rows_in_process(small_home, "forecast")
    assert [float(row["title"]) for row in printed] == approx(forecast["title"].to_list())


def test_a_forecast_made_now_is_the_one_that_was_kept(running):
    from xt_assets.questions.competitions.forecasting import learned_season
    from xt_assets.questions.competitions.league_season import find_league_season
    from xt_assets.questions.database import open_database
    from xt_assets.stages.forecasts.outlook import outlook
    from xt_resources.storage.home import Home

    with open_database(Home(running.path)) as database:
        season, learned = learned_season(database, find_league_season(database))
    count = len(season.played)
    made = {team["team"]: team["final_points"] for team in outlook(season, count, learned.after(count))}
    assert made == dict(running.forecast()["team", "final_points"].rows())


def test_a_race_ends_at_the_final_table_and_agrees_with_a_day(running):
    race, table = running.forecast(season="2022-23", section="race"), running.table(season="2022-23")
    assert race["round"].unique().sort().to_list() == list(range(7))
    assert dict(race.filter(round=6)["team", "final_points"].rows()) == dict(table["team", "points"].rows())
    third = race.filter(round=3)
    then = running.forecast(until=third["day"][0])
    assert sorted(then["team", "played", "title"].rows()) == sorted(third["team", "played", "title"].rows())


def test_a_day_before_every_season_is_refused(running):
    with pytest.raises(UsageError, match="No season in your data"):
        running.forecast(until="2001-01-01")


def test_a_preview_says_what_is_at_stake(running):
    held = set(running.sql("select home_team, away_team from matches where season = '2023-24'").rows())
    teams = running.table()["team"].to_list()
    home, away = next((a, b) for a in teams for b in teams if a != b and (a, b) not in held)
    preview = running.preview(home, away)
    assert sum(preview["home_win", "draw", "away_win"].row(0)) == approx(1)
    assert running.preview(f"{home} v {away}").rows() == preview.rows()
    assert running.preview(home, away, neutral=True)["home_win"][0] < preview["home_win"][0]
    stakes = dict(preview.sections["stakes"].filter(team=home)["result", "final_points"].rows())
    assert stakes["now"] == running.forecast().filter(team=home)["final_points"][0]
    assert [stakes["win"], stakes["draw"]] == approx([stakes["loss"] + 3, stakes["loss"] + 1])
    with pytest.raises(UsageError, match="cannot play itself"):
        running.preview(home, home)
