"""The opposition report."""

import numpy as np
import polars as pl
import pytest
from pytest import approx

from tests.combining import combine_again
from tests.command import rows_in_process
from xt_assets.questions.competitions.league_table import TableRequest, league_table
from xt_assets.questions.database import open_database
from xt_assets.questions.teams.team import TeamRequest, team
from xt_assets.questions.teams.team_reports import team_reports
from xt_assets.questions.teams.team_seasons import Season, measured, teams_held
from xt_assets.questions.teams.team_traits import FALSE_ALARMS, differences
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home


@pytest.fixture(scope="module")
def its(database):
    return teams_held(database).records()[0]


@pytest.fixture(scope="module")
def reports(database, its):
    found = team_reports(database, Season.of(database, its), (None, 3, 99), limit=None)
    return {
        (each.team_id, each.last): {name: rows.records() for name, rows in each.sections.items()}
        for each in found
    }


def figures(report):
    return {row["figure"]: row for row in report["figures"]}


def test_the_figures_and_their_ranks_are_those_of_the_ratings_and_the_table(database, its, reports):
    rated = database.frame("from team_ratings").filter(league=its["league"], season=its["season"])
    table = {
        line["team_id"]: line
        for line in league_table(database, TableRequest(its["league"], its["season"])).records()
    }
    for row in rated.with_columns(rank=pl.col("xt_conceded_per90").rank("min")).to_dicts():
        report, line = reports[row["team_id"], None], table[row["team_id"]]
        own, [record] = figures(report), report["record"]
        assert (own["xt_conceded_per90"]["value"], own["xt_conceded_per90"]["rank"]) == (
            approx(row["xt_conceded_per90"]),
            row["rank"],
        )
        assert own["possession"]["value"] == approx(100 * row["possession_share"])
        assert own["xg"]["league_average"] == approx(rated["xg"].sum() / rated["matches"].sum())
        assert (record["position"], record["points"], record["form"]) == (
            line["rank"],
            line["points"],
            line["form"],
        )
        # Every shot is from open play, or under one kind of set piece.
        for side, name in (("for", ""), ("against", "_against")):
            from_set_pieces = sum(each["xg"] or 0 for each in report["set-pieces"] if each["side"] == side)
            assert own[f"open_play_xg{name}"]["value"] * row["matches"] + from_set_pieces == approx(
                row[f"xg{name}"]
            )
        places = [(each["x"], each["y"]) for each in report["eleven"]]
        assert len(set(places)) == len({each["player_id"] for each in report["eleven"]}) == 11
        assert [each["role"] for each in report["eleven"]].count("goalkeeper") == 1


def test_the_last_matches_alone_count_and_more_than_were_played_is_the_season(database, its, reports):
    whole, recent, every = (reports[its["team_id"], last] for last in (None, 3, 99))
    assert (
        recent["matches"] == whole["matches"][:3] and whole["matches"][0]["day"] > whole["matches"][3]["day"]
    )
    assert figures(recent)["xg"]["value"] == approx(np.mean([each["xg"] for each in recent["matches"]]))
    assert sum(each["starts"] for each in recent["players"]) == 33
    for name in whole.keys() - {"record"}:
        assert every[name] == [approx(row) for row in whole[name]], name
    with pytest.raises(UsageError, match="--last must be from 1"):
        team(database, TeamRequest(its["team"], last=0))


def test_the_command_for_one_team_gives_the_rows_of_the_whole_leagues(simulated_home, its, reports):
    printed = rows_in_process(simulated_home, "team", its["team"], "--last", 3)
    for name, rows in reports[its["team_id"], 3].items():
        assert printed[name] == [approx(row) for row in rows[: 10 if name == "pairs" else None]], name


def test_what_a_provider_lacks_is_said_and_the_next_match_is_not_one_put_off(own_database, its):
    own_database.query("update actions set is_offside = false, xg = null")
    for match_id, day in ((1, "1990-01-01"), (2, "2090-01-08"), (3, "2090-01-01")):
        own_database.query(
            "insert into staging.schedule select * replace (? as match_id, ? as kickoff, 0 as home_team_id, "
            "'Hosts' as home_team, ? as away_team_id, 'Guests' as away_team, false as is_played, false as is_held, "
            "false as is_in_table) from staging.schedule where league = ? and season = ? limit 1",
            [match_id, day, its["team_id"], its["league"], its["season"]],
        )
    combine_again(own_database.connection)
    answer = team(own_database, TeamRequest(its["team_id"]))
    assert "offsides_won" not in answer.frame("figures")["figure"]
    assert answer.frame("set-pieces")["xg"].is_null().all() and answer.frame("set-pieces")["taken"].sum() > 0
    assert any("Not recorded" in note and "caught offside" in note for note in answer.caption.notes)
    assert answer.frame("next").select("day", "opponent", "venue").rows() == [("2090-01-01", "Hosts", "away")]


def test_a_team_that_only_understat_has_gets_what_its_results_give(own_database, its):
    own_database.query(
        "insert into understat_matches by name select 'serie-a' as league, season, match_id, kickoff, "
        "columns('^(home|away)_(team_id|goals)$'), 'Real ' || home_team_id as home_team, "
        "'Real ' || away_team_id as away_team, true as is_played, false as has_shots, 2 as home_xg, 1 as away_xg, "
        "8 as home_ppda, 8 as away_ppda from matches where league = $league and season = $season",
        {"league": its["league"], "season": its["season"]},
    )
    own_database.query(
        "insert into staging.understat_holdings select * replace ('understat' as source, 'serie-a' as league) "
        "from staging.holdings where league = $league and season = $season",
        {"league": its["league"], "season": its["season"]},
    )
    for name in ("schedule", "formats"):
        own_database.query(
            f"insert into staging.{name} select * replace (false as has_events, 'serie-a' as league) "
            f"from staging.{name} where league = $league and season = $season",
            {"league": its["league"], "season": its["season"]},
        )
    combine_again(own_database.connection)
    answer = team(own_database, TeamRequest(f"Real {its['team_id']}"))
    values = {row["figure"]: row["value"] for row in answer.records()}
    assert (values["xg"], values["ppda"]) == (1.5, approx(8)) and not {"shots", "xt_per90"} & set(values)
    assert "zones" not in answer.sections and answer.caption.matrix_id is None
    assert "no other events" in answer.caption.notes[0] and "Set-piece xG" in answer.caption.notes[1]


def test_teams_alike_seldom_differ_however_many_skewed_figures_are_tested_and_a_real_habit_shows():
    random = np.random.default_rng(0)
    season = np.repeat(np.eye(20), 38, axis=1)
    for used in (season, season * (season.cumsum(axis=1) <= 5)):
        fired = [
            (differences(random.lognormal(size=(760, 30)), season, used)[1] < FALSE_ALARMS).any(axis=1)
            for _ in range(40)
        ]
        assert np.mean(fired) < 0.07
    values = random.lognormal(size=(760, 30))
    values[:38, 0] *= 3
    values[38, 1] = 1e6
    t, p = differences(values, season, season)
    assert t[0, 0] > 0 and p[0, 0] < 0.001 and p[1, 1] > FALSE_ALARMS


def test_real_teams_are_told_apart_and_shuffled_ones_are_not(whoscored_home):
    with open_database(Home(whoscored_home)) as database:
        held = teams_held(database, "premier-league", "2022-23").records()
        _, standing = measured(database, Season.of(database, held[0]))
    names = {each["team_id"]: each["team"] for each in held}
    said = {names[id_]: " ".join(row[1] for row in traits.rows) for id_, _, traits in standing.over(0)}
    assert "throw long" in said["Brentford"] and "play long" in said["Brentford"]
    assert "build patiently" in said["Man City"] and "stand off" in said["Nottingham Forest"]
    random, fired = np.random.default_rng(0), []
    for _ in range(15):
        standing.season = random.permutation(standing.season, axis=1)
        fired += [bool(traits.rows) for _, _, traits in standing.over(0)]
    assert np.mean(fired) < 0.07
