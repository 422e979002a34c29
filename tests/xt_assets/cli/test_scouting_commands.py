"""`xt top`, `xt player`, `xt team` and `xt match`."""

import csv
import json
import re
from datetime import date

import polars as pl
import pytest

from tests.command import query, xt, xt_rows
from tests.homes import configure, forget_scores
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.ratings import RATINGS
from xt_resources.storage.home import Home


def values(rows):
    return {row["player_id"]: row["value"] for row in rows}


def test_the_options_reach_the_question(simulated_home):
    leagues = ["simulated-north", "simulated-south"]
    typed = ("--metric", "xT per 90", "--league", leagues[0], "--league", leagues[1], "--position", "Wingers")
    typed += (
        "--under",
        30,
        "--min-age",
        20,
        "--last",
        6,
        "--to",
        "1 May 2024",
        "--min-minutes",
        200,
        "--limit",
        5,
    )
    asked = TopRequest(
        "xt_per90", leagues, None, 200, "winger", under=30, min_age=20, last=6, until=date(2024, 5, 1)
    )
    done = xt(simulated_home, "top", *typed, "--format", "json")
    with open_database(Home(simulated_home)) as database:
        answer = top(database, asked)
    assert json.loads(done.stdout) == answer.records()[:5] != []
    assert set(done.stderr.splitlines()) == set(str(answer.caption).splitlines())


@pytest.mark.parametrize("command", [("team", "x"), ("matrix", "compare", "x", "y")])
def test_a_second_league_does_not_replace_the_first(simulated_home, command):
    [line] = xt(simulated_home, *command, "--league", "a", "--league=b", status=2).stderr.splitlines()
    assert "--league once" in line


def test_a_leaderboard_imports_nothing_slow(simulated_home):
    imported = xt(simulated_home, "top", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert " duckdb\n" in imported and not re.search(r" (polars|dagster|pyarrow)\n", imported)


def test_a_listed_age_is_never_called_an_age(simulated_home):
    done = xt(simulated_home, "top", "--under", 27)
    assert "listed age under 27" in done.stdout and "listed_age" in done.stdout
    assert "years after" in done.stderr


@pytest.mark.slow
def test_what_is_compared_stays_under_one_matrix_when_leagues_have_their_own(own_home, simulated_home):
    forget_scores(own_home)
    configure(own_home, '[ratings]\nmatrix = "league"')
    xt(own_home, "build", "--offline")
    assert query(own_home, "select count(distinct matrix_id) from player_ratings").item() == 2
    for chosen in (("--last", 6), ("--change",)):
        own, pooled = (xt_rows(home, "top", *chosen) for home in (own_home, simulated_home))
        assert values(own) == pytest.approx(values(pooled))
        assert own[0]["matrix_id"] == pooled[0]["matrix_id"]
    for table in ("team_threat", "passing_pairs"):
        own, pooled = (
            query(home, f"select sum(xt) from {table}").item() for home in (own_home, simulated_home)
        )
        assert own == pytest.approx(pooled)
    received = "select (select sum(received_xt) from player_ratings) + sum(unreceived_xt - pass_xt) from team_ratings"
    assert query(own_home, received).item() == pytest.approx(0, abs=1e-8)


def test_percentiles_are_whole_numbers_among_the_qualified_of_one_role_and_high_is_good(simulated_home):
    profiles = query(simulated_home, "from player_profiles")
    peers = ["season", "role", "metric"]
    merit = (
        pl.when(pl.col("metric").is_in([each.per90 for each in RATINGS if each.is_lower_better]))
        .then(-pl.col("value"))
        .otherwise("value")
    )
    by_hand = 100 * (merit.rank().over(peers) - 0.5) / pl.len().over(peers)
    assert profiles["percentile"].dtype.is_integer()
    assert profiles.filter("is_qualified").select((by_hand - pl.col("percentile")).abs().max()).item() < 0.501
    assert profiles.filter(is_qualified=False)["percentile"].is_null().all()


def test_contexg_ranks_teams(simulated_home):
    rows = xt_rows(simulated_home, "top", "--metric", "contexG")
    assert len(rows) == 16 and "player" not in rows[0]


def test_two_players_with_one_name_stay_apart(simulated_home):
    name, ids = query(
        simulated_home,
        "select player, list(distinct player_id) as ids from careers group by 1 having len(ids) = 2 order by 1",
    ).row(0)
    [line] = xt(simulated_home, "player", name, status=2).stderr.splitlines()
    assert all(f"id {id_}" in line for id_ in ids)
    assert {row["player_id"] for row in xt_rows(simulated_home, "player", ids[0])} == {ids[0]}


def test_a_transferred_player_has_one_profile_over_both_teams(whoscored_home):
    chosen = ("player", "trossard", "--season", "2022-23")
    spells = query(whoscored_home, "from player_ratings where player like '%Trossard' and season = '2022-23'")
    [row] = (row for row in xt_rows(whoscored_home, *chosen) if row["metric"] == "xt_per90")
    assert row["team"] == "Brighton / Arsenal"
    assert row["value"] == pytest.approx(90 * spells["xt"].sum() / spells["minutes"].sum())
    assert "minutes for Arsenal" in xt(whoscored_home, *chosen).stdout
    for spell in spells.iter_rows(named=True):
        there = values(xt_rows(whoscored_home, "top", "--team", spell["team"]))
        assert there[row["player_id"]] == pytest.approx(spell["xt_per90"])


def test_a_player_with_ten_minutes_has_figures_but_no_standing(whoscored_home):
    player_id = query(whoscored_home, "select arg_min(player_id, abs(minutes - 10)) from careers").item()
    rows = xt_rows(whoscored_home, "player", player_id)
    assert rows and all(row["percentile"] is None and row["low"] is None for row in rows)
    assert "No percentiles" in xt(whoscored_home, "player", player_id).stdout
    assert "too few minutes" in xt(whoscored_home, "player", player_id, "--similar", status=1).stderr


def test_a_match_tells_its_goals_and_dismissals(simulated_home):
    match = query(
        simulated_home,
        """from matches semi join (from appearances where sent_off) using (match_id)
        where flag is null order by home_goals + away_goals desc, match_id""",
    ).row(0, named=True)
    chosen = ("match", match["home_team"], match["away_team"], "--season", match["season"])
    answer, score = xt_rows(simulated_home, *chosen), f"{match['home_goals']}-{match['away_goals']}"
    assert [row["score"] for row in answer["goals"] if row["score"]][-1] == score
    assert any(row["event"] == "sent off" and row["minute"] for row in answer["goals"])
    for side in answer["teams"]:
        assert side["contexg"] > 0
        assert sum(row["xt"] for row in answer["players"] if row["team"] == side["team"]) == pytest.approx(
            side["xt"]
        )
    assert xt(simulated_home, *chosen).stdout.startswith(f"{match['home_team']} {score} {match['away_team']}")
    sheet = xt(simulated_home, *chosen, "--section", "players", "--format", "csv").stdout
    assert len(list(csv.DictReader(sheet.splitlines()))) == len(answer["players"])
