"""`xt top`, `xt player`, `xt team` and `xt match`."""

import csv

import polars as pl
import pytest

from tests.command import query, xt, xt_rows
from tests.homes import configure

EVERYONE = ("--min-minutes", 0, "--limit", 10_000)


def values(rows):
    return {row["player_id"]: row["value"] for row in rows}


@pytest.fixture(scope="module")
def latest(simulated_home):
    return query(simulated_home, "select max(season) from coverage").item()


@pytest.mark.parametrize("metric", ["xt_per90", "npxg"])
def test_form_over_every_match_is_the_season(simulated_home, metric):
    season = xt_rows(simulated_home, "top", "--metric", metric, *EVERYONE)
    form = xt_rows(simulated_home, "top", "--metric", metric, "--last", 99, *EVERYONE)
    for column in ("value", "low", "high"):
        assert [row[column] for row in form] == pytest.approx([row[column] for row in season], abs=1e-9)


def test_a_teams_last_matches_are_those_between_their_dates(simulated_home):
    last = query(
        simulated_home,
        """select team, kickoff::date as day, match_id from team_match_ratings inner join matches using (match_id)
        where team_id = (select min(team_id) from team_ratings) order by kickoff desc offset 1 limit 4""",
    )
    chosen = ("top", "--metric", "xt", "--team", last["team"][0], "--to", last["day"].max(), *EVERYONE)
    by_hand = query(
        simulated_home,
        "select player_id, sum(xt) from player_match_ratings where team = ? and match_id in ? group by all",
        last["team"][0],
        last["match_id"].to_list(),
    )
    for window in (("--last", 4), ("--from", last["day"].min())):
        assert values(xt_rows(simulated_home, *chosen, *window)) == pytest.approx(
            dict(by_hand.rows()), abs=1e-9
        )


def test_filters_keep_exactly_the_players_asked_for(simulated_home, latest):
    rows = xt_rows(simulated_home, "top", "--position", "Wingers", "--under", 27, *EVERYONE)
    wanted = query(
        simulated_home,
        "select player_id from player_seasons where season = ? and age < 27 and role = 'winger'",
        latest,
    )
    assert rows and set(values(rows)) == set(wanted["player_id"])


def test_a_listed_age_is_never_called_an_age(simulated_home):
    done = xt(simulated_home, "top", "--under", 27)
    assert "listed age under 27" in done.stdout and "listed_age" in done.stdout
    assert "years after" in done.stderr


def test_change_is_the_difference_between_two_seasons(simulated_home):
    rows = xt_rows(simulated_home, "top", "--change", "--limit", 10_000)
    before = values(xt_rows(simulated_home, "top", "--season", rows[0]["previous_season"], *EVERYONE))
    for row in rows:
        assert row["change"] == pytest.approx(row["value"] - before[row["player_id"]])
        assert row["exceeds_noise"] == (row["low"] > 0 or row["high"] < 0)
    assert 0 < sum(row["exceeds_noise"] for row in rows) < len(rows) / 3


def test_what_is_compared_stays_under_one_matrix_when_leagues_have_their_own(own_home, simulated_home):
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
    merit = pl.when(metric="risk_per90").then(-pl.col("value")).otherwise("value")
    by_hand = 100 * (merit.rank().over(peers) - 0.5) / pl.len().over(peers)
    assert profiles["percentile"].dtype.is_integer()
    assert profiles.filter("is_qualified").select((by_hand - pl.col("percentile")).abs().max()).item() < 0.501
    assert profiles.filter(is_qualified=False)["percentile"].is_null().all()


def test_contexg_ranks_teams(simulated_home):
    rows = xt_rows(simulated_home, "top", "--metric", "contexG")
    assert len(rows) == 16 and "player" not in rows[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--change", "--last", 6), "whole seasons"),
        (("--change", "--metric", "xt"), "xt_per90"),
        (("--from", "2021-02-01", "--to", "2021-01-01"), "Swap"),
        (("--metric", "contexg", "--under", 23), "--league"),
        (("--metric", 'xt" from', "--last", 6), "Unknown metric"),
    ],
)
def test_options_that_do_not_go_together_are_refused(simulated_home, arguments, message):
    [line] = xt(simulated_home, "top", *arguments, status=2).stderr.splitlines()
    assert message in line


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


def test_similar_players_mostly_share_a_position(simulated_home):
    player_id = query(
        simulated_home,
        "select arg_max(player_id, minutes) from player_seasons where position = 'centre-back'",
    ).item()
    rows = xt_rows(simulated_home, "player", player_id, "--similar")
    assert player_id not in [row["player_id"] for row in rows]
    assert sum(row["position"] == "centre-back" for row in rows) >= 7


def test_a_teams_flanks_add_up_to_its_ratings(simulated_home, latest):
    team = query(simulated_home, "from team_ratings where season = ? order by team_id", latest).row(
        0, named=True
    )
    answer = xt_rows(simulated_home, "team", team["team"])
    created = sum(row["created_per90"] * row["minutes"] / 90 for row in answer["flanks"])
    assert created == pytest.approx(team["xt"] + team["cross_xt"])
    assert answer["phases"][0]["xt_conceded_per90"] == pytest.approx(team["xt_conceded_per90"])
    assert len(answer["pairs"]) == 10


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
