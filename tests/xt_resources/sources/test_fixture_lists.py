"""Reading lists of fixtures, and joining them to a provider's matches."""

import json
import shutil
from datetime import datetime, timedelta
from itertools import permutations
from random import Random

import pytest

from tests.command import query, xt
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.importing import import_files
from xt_resources.sources.lists.fixture_files import read_fixtures
from xt_resources.sources.lists.fixture_joins import add_list
from xt_resources.sources.lists.kept import KeptList, in_memory, kept_lists
from xt_resources.storage.home import Home

KEPT = KeptList("fixtures", 1, Partition("county", "2022-23"), "list.csv")
CLUBS = ["Aldmouth", "Berarby", "Corwick", "Dunhaven", "Elmstead", "Fenenstad"]
HEADER = "date,home_team,away_team,home_goals,away_goals\n"


def read(text):
    return read_fixtures(in_memory("list", text.encode()))


def season(seed=0):
    chance = Random(seed)
    pairs = chance.sample(list(permutations(range(len(CLUBS)), 2)), 30)
    return [
        {"match_id": at, "kickoff": datetime(2022, 8, 6) + timedelta(days=4 * at)}
        | {"home_team_id": home, "home_team": CLUBS[home], "away_team_id": away, "away_team": CLUBS[away]}
        | {
            "home_goals": chance.randrange(4),
            "away_goals": chance.randrange(3),
            "is_held": True,
            "is_played": True,
        }
        for at, (home, away) in enumerate(pairs)
    ]


def as_list(matches, **spelled):
    line = "{kickoff:%Y-%m-%d},{home_team},{away_team},{home_goals},{away_goals}\n"
    text = "".join(line.format(**each) for each in matches).replace("None", "")
    for name, spelling in spelled.items():
        text = text.replace(name, spelling)
    return read(HEADER + text)


def results(matches):
    names = ("kickoff", "home_team_id", "away_team_id", "home_goals", "away_goals")
    return sorted(tuple(each[name] for name in names) for each in matches)


@pytest.mark.parametrize(
    "text",
    [
        "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG\nE0,06/08/22,17:30,A,B,2,1\n",
        "Fixtures\n\nDate;Time;Home;Score;Away\n6 Aug 2022;5:30 pm;A;2\u20131;B\n",
        json.dumps(
            {
                "matches": [
                    {
                        "date": "2022-08-06",
                        "time": "17:30",
                        "team1": "A",
                        "team2": "B",
                        "score": {"ft": [2, 1]},
                    }
                ]
            }
        ),
    ],
)
def test_each_form_gives_the_same_match(text):
    [match] = read(text).matches
    found = [match[name] for name in ("kickoff", "home_team", "away_team", "home_goals", "away_goals")]
    assert found == [datetime(2022, 8, 6, 17, 30), "A", "B", 2, 1]


def test_closing_odds_outrank_earlier_ones_where_they_are_whole():
    header = "date,home,away,B365H,B365D,B365A,PSCH,PSCD,PSCA\n"
    listed = read(header + "2022-08-06,A,B,2,3,4,2.1,3.1,4.1\n2022-08-07,B,A,5,4,1.5,,,\n")
    assert [each["home_odds"] for each in listed.matches] == [2.1, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "2022-08-06,A,B,2,", "row 2: only one team's goals"),
        (HEADER + "2022-08-06,A,B,-1,0", "not a score"),
        (HEADER + "06/08/2022,A,B,1,0", "day or the month first"),
        (HEADER + ",A,B,1,0", "no date"),
        (HEADER + "2022-08-06,A,A,1,0", "plays itself"),
        ('{"matches": [1]}', "not openfootball's"),
        ("player,foot\nA,left", "no header"),
    ],
)
def test_a_bad_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(XtError, match=cause):
        read(text)


@pytest.mark.parametrize("seed", range(10))
def test_a_list_fills_any_gaps_even_under_unlike_names(seed):
    whole = season(seed)
    held = Random(seed).sample(whole, 20)
    spelled = {club: f"Клуб {letter}" for club, letter in zip(CLUBS[:3], "абв", strict=True)}
    joined = add_list(held, as_list(whole, **spelled), KEPT).matches
    assert results(joined) == results(whole)
    assert sum(bool(each.get("result_from")) for each in joined) == 10
    assert add_list(joined, as_list(whole), KEPT).matches == joined


def test_the_providers_score_stands_and_the_difference_is_told():
    held = season()
    joined = add_list(held, as_list([held[0] | {"home_goals": 9}, *held[1:]]), KEPT)
    assert results(joined.matches) == results(held)
    assert f"it has the score as 9-{held[0]['away_goals']}" in joined.notes[-1]


def test_a_misspelled_club_is_named_and_is_no_new_team():
    whole = season()
    joined = add_list(whole[:20], as_list([*whole[:29], whole[29] | {"home_team": "Xyzzy"}]), KEPT)
    assert results(joined.matches) == results(whole[:29])
    assert "cannot be placed: Xyzzy" in joined.notes[1]


def test_clubs_that_have_yet_to_play_join_the_season():
    first, *rest = season()
    joined = add_list(
        [first],
        as_list([first, *(each | dict.fromkeys(("home_goals", "away_goals")) for each in rest)]),
        KEPT,
    )
    assert joined.is_whole_season
    assert len({each["home_team_id"] for each in joined.matches}) == len(CLUBS)
    assert [each["is_held"] for each in joined.matches] == [True] + [False] * 29


def test_a_list_is_kept_under_the_league_and_season_that_it_shows(tmp_path):
    file, home = tmp_path / "SP1.csv", Home(tmp_path / "home")
    file.write_text("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nSP1,01/02/2025,A,B,2,1\n", encoding="utf-8")
    assert "it is of la-liga, not premier-league" in import_files(home, "fixtures", [file], "EPL").problems[0]
    assert import_files(home, "fixtures", [file]).added == 1
    assert [each.partition for each in kept_lists(home, "fixtures")] == [Partition("la-liga", "2024-25")]


@pytest.mark.slow
def test_a_list_gives_a_forecast_before_the_first_match_and_can_be_taken_out(simulated_home, tmp_path):
    home = shutil.copytree(simulated_home, tmp_path / "home", symlinks=True)
    last = query(home, "from matches qualify rank() over (order by season desc, league) = 1")
    league, year = last["league"][0], int(last["season"][0][:4]) + 1
    rows = [
        f"{year}-09-01,{home_team} FC,{away_team} FC,,\n"
        for home_team, away_team in last["home_team", "away_team"].rows()
    ]
    (file := tmp_path / "next.csv").write_text(HEADER + "".join(rows), encoding="utf-8")
    xt(home, "import", "--source", "fixtures", file, "--league", league)
    xt(home, "build")
    coming = f"from season_forecasts where season > '{year}'"
    forecast = query(home, coming)
    assert set(forecast["played"]) == {0}
    assert forecast["title"].sum() == pytest.approx(1)
    assert forecast["title"].max() > 2 * forecast["title"].min()  # The clubs keep last season's ratings.
    xt(home, "remove", "--source", "fixtures", "--yes")
    xt(home, "build")
    assert query(home, coming).is_empty()


def test_a_postponed_matchs_old_row_is_not_a_match_to_come():
    whole = season()
    old = whole[29] | {"kickoff": whole[3]["kickoff"], "home_goals": None, "away_goals": None}
    assert results(add_list(whole[:20], as_list([old, *whole]), KEPT).matches) == results(whole)
