"""Real competitions against their final tables and their own rounds."""

import csv
import json
from collections import Counter
from datetime import datetime

import polars as pl
import pytest

from tests.open_data import make_home
from tests.seasons import schedule_of, table_of
from xt_assets.questions.competitions.missing_matches import missing_matches
from xt_assets.questions.database import open_database
from xt_resources.competitions import Partition
from xt_resources.sources.statsbomb import reading as statsbomb
from xt_resources.sources.wyscout import reading as wyscout
from xt_resources.sql import query
from xt_resources.storage.home import Home

# A word of each team's name, in the order that they finished, and their points.
WYSCOUT_LEAGUES = {
    (
        "England",
        "premier-league",
    ): "City 100 United 81 Tottenham 77 Liverpool 75 Chelsea 70 Arsenal 63 Burnley 54 "
    "Everton 49 Leicester 47 Newcastle 44 Palace 44 Bournemouth 44 Ham 42 Watford 41 Brighton 40 Huddersfield 37 "
    "Southampton 36 Swansea 33 Stoke 33 Bromwich 31",
    (
        "Spain",
        "la-liga",
    ): "Barcelona 93 Atl 79 Madrid 76 Valencia 73 Villarreal 61 Betis 60 Sevilla 58 Getafe 55 "
    "Eibar 51 Girona 51 Espanyol 49 Sociedad 49 Celta 49 Alav 47 Levante 46 Athletic 43 Legan 43 Coru 29 "
    "Palmas 22 laga 20",
    (
        "Italy",
        "serie-a",
    ): "Juventus 95 Napoli 91 Roma 77 Inter 72 Lazio 72 Milan 64 Atalanta 60 Fiorentina 57 "
    "Torino 54 Sampdoria 54 Sassuolo 43 Genoa 41 Chievo 40 Udinese 40 Bologna 39 Cagliari 39 SPAL 38 Crotone 35 "
    "Verona 25 Benevento 21",
    ("Germany", "bundesliga"): "Bayern 84 Schalke 63 Hoffenheim 55 Dortmund 55 Leverkusen 55 Leipzig 53 "
    "Stuttgart 51 Frankfurt 49 gladbach 47 Hertha 43 Bremen 42 Augsburg 41 Hannover 39 Mainz 36 Freiburg 36 "
    "Wolfsburg 33 Hamburg 31 ln 22",
    ("France", "ligue-1"): "PSG 93 Monaco 80 Lyon 78 Marseille 77 Rennes 58 Bordeaux 55 tienne 55 Nice 54 "
    "Nantes 52 Montpellier 51 Dijon 48 Guingamp 47 Amiens 45 Angers 41 Strasbourg 38 Caen 38 Lille 38 "
    "Toulouse 37 Troyes 33 Metz 26",
}
INDIA = (
    "Jamshedpur 43 Hyderabad 38 Bagan 37 Kerala 34 Mumbai 31 Bengaluru 29 Odisha 23 Chennaiyin 20 Goa 19 "
    "NorthEast 14 Bengal 11"
)
WORLD_CUP_2018 = (
    "Uruguay 9 Russia 6 Saudi 3 Egypt 0 Spain 5 Portugal 5 Iran 4 Morocco 1 France 7 Denmark 5 Peru 3 Australia 1 "
    "Croatia 9 Argentina 4 Nigeria 3 Iceland 1 Brazil 7 Switzerland 5 Serbia 3 Costa 1 Sweden 6 Mexico 6 Korea 3 "
    "Germany 3 Belgium 9 England 6 Tunisia 3 Panama 0 Colombia 6 Japan 4 Senegal 4 Poland 3"
)
KNOCKOUTS = {"Round of 16": 8, "Quarter-finals": 4, "Semi-finals": 2, "Third-place match": 1, "Final": 1}
UNSTATED = {"stage": None, "round": None, "group_name": None}


def assert_table(season, real):
    lines, words = table_of(season), real.split()
    assert [line["points"] for line in lines] == list(map(int, words[1::2]))
    assert [
        line["team"] for line, word in zip(lines, words[::2], strict=True) if word not in line["team"]
    ] == []
    assert not missing_matches(season).total


def stages(season):
    return Counter(match["stage"] for match in season.matches)


def round_of(season):
    return {match["match_id"]: match["round"] for match in season.matches}


def assert_stated_rounds(season, listed):
    stated = {each["match_id"]: int(each["round"]) for each in listed if each["round"] != "0"}
    assert stated.items() <= round_of(season).items()


def from_wyscout(real_data, tmp_path, name):
    raw, partition = make_home(tmp_path).raw("wyscout"), Partition("any", "2018")
    raw.write(partition, "matches.json", (real_data / f"wyscout/matches_{name}.json").read_bytes())
    return wyscout._listed(wyscout._load("load_matches.sql", raw, partition, "matches.json"), {}).to_dicts()


def from_statsbomb(file):
    return query(statsbomb.HERE / "matches.sql", {"content": file.read_text(encoding="utf-8")}).to_dicts()


@pytest.mark.parametrize(("country", "league"), WYSCOUT_LEAGUES)
def test_wyscouts_leagues(real_data, tmp_path, country, league):
    listed = from_wyscout(real_data, tmp_path, country)
    season = schedule_of(listed, league, "2017-18", is_listed=True)
    assert_table(season, WYSCOUT_LEAGUES[country, league])
    assert_stated_rounds(season, listed)
    assert round_of(schedule_of([each | UNSTATED for each in listed], league, "2017-18")) == round_of(season)


def test_the_indian_super_league_with_its_play_offs(real_data):
    listed = from_statsbomb(real_data / "statsbomb-more/indian-super-league-2021-22/matches/1238/108.json")
    for matches in ([each | UNSTATED for each in listed], listed):
        season = schedule_of(matches, "indian-super-league", "2021-22")
        assert_table(season, INDIA)
        assert stages(season) == {"Regular season": 110, "Play-off semi-finals": 4, "Play-off final": 1}
    assert_stated_rounds(season, listed)


def test_the_world_cup_of_2018_from_either_provider_or_with_nothing_stated(real_data, tmp_path):
    stated = (
        from_statsbomb(real_data / "statsbomb/matches/43/3.json"),
        from_wyscout(real_data, tmp_path, "World_Cup"),
    )
    for listed in stated:
        for matches in (listed, [each | UNSTATED for each in listed]):
            season = schedule_of(matches, "world-cup", "2018")
            assert_table(season, WORLD_CUP_2018)
            assert_stated_rounds(season, listed)
            assert list(season.groups) == list("ABCDEFGH") and stages(season) == KNOCKOUTS | {
                "Group stage": 48
            }


def test_the_euros_knockouts_are_in_no_group_though_wyscout_names_one(real_data, tmp_path):
    season = schedule_of(from_wyscout(real_data, tmp_path, "European_Championship"), "euro", "2016")
    assert [len(each) for each in season.groups.values()] == [6] * 6 and season.rounds[-1].name == "Final"


@pytest.mark.parametrize("is_dated", [True, False])
def test_the_world_cup_of_2026(real_data, is_dated):
    matches = []
    for file in sorted(real_data.glob("world-cup-2026/*.csv")):
        with file.open(encoding="utf-8") as rows:
            first = next(csv.DictReader(rows))
        matches.append(
            {name: first[name].replace("Republic of", "South") for name in ("home_team", "away_team")}
            | {f"{side}_goals": int(float(first[f"{side}_score"])) for side in ("home", "away")}
            | {"kickoff": datetime.fromisoformat(first["match_date"]) if is_dated else None}
            | {"match_id": int(first["match_id"])}
        )
    season = schedule_of(matches, "world-cup", "2026")
    assert stages(season) == KNOCKOUTS | {"Group stage": 72, "Round of 32": 16}
    lines = table_of(season)
    assert [(line["group_name"], line["team"], line["points"]) for line in lines[-4:-1]] == [
        ("L", "England", 7),
        ("L", "Croatia", 6),
        ("L", "Ghana", 4),
    ]
    assert sum(line["went_through"] for line in lines) == 32


def fixture_list(real_data, name):
    return json.loads((real_data / f"fixtures/openfootball-{name}.1.json").read_bytes())["matches"]


def test_metz_finished_above_lorient_on_away_goals_between_them(real_data):
    matches = [
        {
            "kickoff": datetime.fromisoformat(each["date"]),
            "home_team": each["team1"],
            "away_team": each["team2"],
        }
        | dict(zip(("home_goals", "away_goals"), each["score"]["ft"], strict=True))
        for each in fixture_list(real_data, "2023-24-fr")
    ]
    lines = table_of(schedule_of(matches, "ligue-1", "2023-24"))
    assert [line["team"] for line in lines[15:17]] == ["FC Metz", "FC Lorient"]


@pytest.mark.parametrize(
    ("season", "country", "least"),
    [("2020-21", "en", 20), ("2021-22", "en", 376), ("2022-23", "en", 380), ("2024-25", "es", 257)],
)
def test_every_round_inferred_for_whoscored_is_the_real_one(
    real_data, whoscored_home, season, country, least
):
    spelt = {
        "Man City": "Manchester City",
        "Man Utd": "Manchester U",
        "Wolves": "Wolver",
        "Sheff Utd": "Sheffield",
    }
    spelt |= {
        "Atletico": "Atlético",
        "Deportivo Alaves": "Alavés",
        "Celta Vigo": "Celta",
        "Leganes": "Leganés",
    }
    spelt |= {"Barcelona": "FC Barcelona"}
    real = pl.DataFrame(
        [
            {name: each[name] for name in ("team1", "team2", "round")}
            for each in fixture_list(real_data, f"{season}-{country}")
        ]
    ).rows()
    with open_database(Home(whoscored_home)) as database:
        sql = "select home_team, away_team, round from matches where season = $season and round is not null"
        numbered = database.query(sql, {"season": season}).rows
    assert len(numbered) >= least
    for home, away, number in numbered:
        own = [n for one, other, n in real if spelt.get(home, home) in one and spelt.get(away, away) in other]
        assert own == [f"Matchday {number}"]
