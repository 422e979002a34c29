"""The league and season that a match goes in."""

import re

import pytest

from tests.feeds import needs_kloppy, partitions, take
from tests.match_copies import IDS, opta, table_rows, whoscored
from tests.open_data import make_home, save
from tests.tables import bring
from xt_resources.sources.importer.folders import from_folders


@pytest.mark.parametrize(
    ("path", "league"),
    [
        ("Brazil/Serie A/2023", "brazil-serie-a"),
        ("Austria/Bundesliga/2022-2023", "austria-bundesliga"),
        ("Russia/Premier League/2022-2023", "russian-premier-league"),
        ("2022-23/Wales/Premier League", "wales-premier-league"),
        ("Algeria/2022-23/Ligue 1", "algeria-ligue-1"),
        ("Italy/Serie A/2022-23", "serie-a"),
        ("England/Premier League/2022-23", "premier-league"),
        ("downloads/Serie A/2022-23", "serie-a"),
        ("jordan/EPL/2022-23", "premier-league"),
    ],
)
def test_a_countrys_folder_keeps_its_league_apart_from_a_namesake(path, league):
    assert from_folders(path.split("/")[::-1], ())[0] == league


def test_brazils_season_is_one_year(tmp_path):
    (match,) = whoscored(0, 1, 0).values()
    take(tmp_path, save(tmp_path / "in", {f"Brazil/Serie A/2022/{IDS[0]}.json": match}))
    assert partitions(tmp_path) == ["brazil-serie-a 2022"]


def on_days(league, *days):
    """A short match on each day, each between other teams."""
    return [
        row
        | {"match_id": day, "date": day, "league": league, "home_team": "Ash", "away_team": f"Birch {day}"}
        for day in days
        for row in table_rows()[:8:2]
    ]


@pytest.mark.parametrize(
    ("league", "days", "seasons"),
    [
        ("Copa América", ["2024-06-20", "2024-07-14"], ["2024"]),
        ("Gold Cup", ["2023-06-24", "2023-07-09"], ["2023"]),
        ("Africa Cup of Nations", ["2025-12-21", "2026-01-06"], ["2025"]),
        ("Allsvenskan", ["2024-04-01", "2024-06-02", "2024-07-06", "2024-11-10"], ["2024"]),
        ("County League", ["2024-05-12", "2024-08-10", "2024-12-21", "2025-01-11"], ["2023-24", "2024-25"]),
    ],
)
def test_dates_alone_keep_a_competition_in_one_piece(tmp_path, league, days, seasons):
    assert bring(tmp_path, on_days(league, *days)).added == len(days)
    assert [each.split()[1] for each in partitions(tmp_path)] == seasons


@pytest.mark.parametrize("league", ["Gold Cup", "Summer Sevens"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_tournament_that_comes_a_match_at_a_time_is_not_cut_at_july(tmp_path, league, step):
    for day in ["2023-06-24", "2023-07-02", "2023-07-09"][::step]:
        bring(tmp_path, on_days(league, day), name=f"{day}.csv")
    assert len(partitions(tmp_path)) == 1


def opta_match(number, day):
    files = {}
    for name, content in opta(number, 1, 0).items():
        text = content.decode().replace("English Premier League", "Summer League")
        text = re.sub(r"20\d\d-\d\d-\d\d", day, re.sub(r"20\d{6}T", day.replace("-", "") + "T", text))
        files[f"{number}/{name}"] = text.replace("<Game ", '<Game season_name="Season 2012/2013" ').encode()
    return files


@needs_kloppy
@pytest.mark.parametrize(
    ("settings", "days", "season"),
    [
        ("", ["2012-09-15", "2012-03-10"], "2012"),
        ("[leagues.summer-league]\ncalendar_year = true", ["2012-09-15"], "2012"),
        ("", ["2012-09-15", "2013-03-09"], "2012-13"),
    ],
)
def test_optas_two_years_may_stand_for_one(tmp_path, settings, days, season):
    make_home(tmp_path, settings)
    files = {name: content for each in enumerate(days) for name, content in opta_match(*each).items()}
    assert take(tmp_path, save(tmp_path / "in", files)).added == len(days)
    assert partitions(tmp_path) == [f"summer-league {season}"]


def test_an_option_picks_among_the_leagues_that_a_table_names(tmp_path):
    report = bring(tmp_path, on_days("North", "2024-09-07") + on_days("South", "2024-09-08"), league="South")
    assert partitions(tmp_path) == ["south 2024-25"] and "it is of north, not south" in report.notices[-2]
