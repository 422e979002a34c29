"""League tables and rounds, on results invented for each case and on real ones."""

import random
from datetime import datetime, timedelta
from itertools import product
from math import prod

import duckdb
import polars as pl
import pytest
from pytest import approx

import expected_threat
from tests.combining import combine_again
from tests.command import rows_in_process
from tests.seasons import publish
from tests.understat import rounds
from xt_assets.questions.competitions.league_table import TableRequest, league_table
from xt_assets.questions.competitions.rounds import RoundRequest, one_round
from xt_assets.questions.competitions.tie_breaks import Side, in_table_order
from xt_assets.questions.database import Database, open_database
from xt_assets.stages.competitions.rules import rules_of
from xt_assets.stages.competitions.schedule import (
    between_known_teams,
    held_and_listed,
    scheduled,
    with_how_settled,
)
from xt_assets.stages.results.expected_points import expected_points, goals_from_chances
from xt_resources.competitions import Partition
from xt_resources.errors import UsageError
from xt_resources.settings import Settings
from xt_resources.settings.leagues import League
from xt_resources.sources.tabular.flags import NO_HOME_SIDE
from xt_resources.storage.home import Home

SATURDAY = datetime(2022, 8, 6, 15)
TABLES = (
    "matches shoot_outs fixtures rejected_matches coverage actions appearances team_match_ratings player_match_ratings "
    "player_metrics contexg_matches understat_matches understat_shots staging.understat_holdings "
    "understat_appearances possession_chains team_threat contexg_features all_matches all_shots team_matches "
    "staging.all_dismissals staging.team_restarts reference_shares match_forecasts"
)


@pytest.fixture
def empty(simulated_home):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{(simulated_home / 'xt.duckdb').resolve()}' as real (read_only)")
        connection.execute("create schema staging")
        for table in TABLES.split():
            connection.execute(f"create table {table} as from real.{table} limit 0")
        connection.execute("detach real")
        yield Database(connection)


def add(database, table, **row):
    row = {"league": "cup", "season": "2022-23"} | row
    database.query(f"insert into {table} by name select {', '.join(f'${key} as {key}' for key in row)}", row)


def add_match(database, table, match_id, day, home, away, **more):
    teams = {
        "home_team_id": home,
        "home_team": f"Club {home}",
        "away_team_id": away,
        "away_team": f"Club {away}",
    }
    add(database, table, match_id=match_id, kickoff=SATURDAY + timedelta(days=day), **teams, **more)


def add_schedule(database, is_tournament=False, has_events=True):
    """As a build would, from the matches added so far."""
    partition, settings = (
        Partition("cup", "2022-23"),
        Settings(leagues={"cup": League(tournament=is_tournament)}),
    )
    matches, fixtures, rejected, kicks, understat = (
        database.frame(f"from {name}")
        for name in ("matches", "fixtures", "rejected_matches", "shoot_outs", "understat_matches")
    )
    matches = matches.drop("home_shoot_out", "away_shoot_out")
    matches = with_how_settled(matches, kicks.select("match_id", period=pl.lit(3)), kicks)
    listed = (
        held_and_listed(partition, matches, fixtures, rejected)
        if has_events
        else understat.with_columns(is_held=True)
    )
    found = scheduled(
        between_known_teams(listed), partition, settings, has_events=has_events, is_listed=fixtures.height > 0
    )
    publish(database.connection, found, partition)
    combine_again(database.connection)


def add_coverage(database, held, expected, is_tournament=False):
    counts = {"matches_held": held, "matches_expected": expected}
    add(
        database,
        "coverage",
        source="opta",
        credit="",
        is_tournament=is_tournament,
        last_held=SATURDAY,
        **counts,
    )
    add_schedule(database, is_tournament)


def test_a_match_whose_home_side_is_unknown_is_in_neither_the_home_nor_the_away_table(empty):
    add_match(empty, "matches", 1, 0, 1, 2, home_goals=1, away_goals=0)
    add_match(
        empty, "matches", 2, 7, 1, 2, home_goals=1, away_goals=0, flag=NO_HOME_SIDE, is_home_known=False
    )
    add_coverage(empty, 2, 2)
    assert league_table(empty, TableRequest()).records()[0]["points"] == 6
    at_home = league_table(empty, TableRequest(venue="home"))
    assert (at_home.records()[0]["points"], at_home.records()[0]["form"]) == (3, "W")
    assert any("who was at home" in note for note in at_home.caption.notes)


@pytest.mark.parametrize("seed", range(5))
def test_expected_points_are_the_mean_over_every_way_that_the_chances_could_go(seed):
    rng = random.Random(seed)
    own, other = ([rng.random() for _ in range(rng.randrange(5))] for _ in range(2))
    mean = 0
    for taken in product((0, 1), repeat=len(own + other)):
        chance = prod(p if went_in else 1 - p for p, went_in in zip(own + other, taken, strict=True))
        mean += chance * Side(1, 2, sum(taken[: len(own)]), sum(taken[len(own) :])).points
    assert expected_points(goals_from_chances(own), goals_from_chances(other)) == approx(mean)


def test_the_shots_of_one_possession_score_at_most_once(empty):
    add_match(empty, "matches", 1, 0, 1, 2, home_goals=0, away_goals=0)
    for team, xg in ((1, 1.0), (2, 1.0)):
        add(empty, "team_match_ratings", match_id=1, team_id=team, xg=xg)
    for team, possession, xg in ((1, 1, 0.5), (1, 1, 0.5), (2, 2, 1.0)):
        add(empty, "actions", match_id=1, team_id=team, possession_no=possession, type="shot", xg=xg)
    add_coverage(empty, 1, 1)
    # The home side scores once three times in four, which draws, and can never win.
    assert [line["expected_points"] for line in league_table(empty, TableRequest()).records()] == approx(
        [0.75, 1.5]
    )


def order(league, *results):
    sides = [side for a, b, x, y in results for side in (Side(a, b, x, y), Side(b, a, y, x))]
    tie_breaks = rules_of(Partition(league, "2022-23"), League(), {}).tie_breaks
    return "".join(in_table_order(sorted({side.team_id for side in sides}), sides, tie_breaks, 2))


@pytest.mark.parametrize(
    ("league", "table"), [("premier-league", "ab"), ("la-liga", "ba"), ("serie-a", "ba")]
)
def test_ties_go_by_the_leagues_rule_and_head_to_head_waits_for_both_matches(league, table):
    first = [("b", "a", 1, 0), ("a", "c", 5, 0)]
    assert order(league, *first)[:2] == "ab"
    assert order(league, *first, ("a", "b", 0, 0))[:2] == table


def test_three_level_teams_go_by_their_own_little_league():
    between = [
        ("c", "a", 1, 0),
        ("c", "b", 1, 0),
        ("b", "a", 1, 0),
        *((*pair, 0, 0) for pair in ("ac", "bc", "ab")),
    ]
    assert order("la-liga", *between, ("a", "d", 9, 0), ("a", "e", 9, 0), ("b", "d", 5, 0))[:3] == "cba"


def test_a_round_says_why_it_is_incomplete(empty):
    listed = [(7 * week, *pair) for week, pairs in enumerate(rounds(range(6))) for pair in pairs]
    postponed, not_held, left_out = 3, 6, 7
    for match_id, fixture in enumerate(listed):
        is_played = match_id < 11 and match_id != postponed
        add_match(empty, "fixtures", match_id, *fixture, is_played=is_played)
        if is_played and match_id not in (not_held, left_out):
            add_match(empty, "matches", match_id, *fixture, home_goals=1, away_goals=0)
    add(empty, "rejected_matches", match_id=left_out)
    add_coverage(empty, 8, 30)
    latest = one_round(empty, RoundRequest())
    assert latest.round.round == 4 and len(latest.records()) == 2 and len(latest.records("rounds")) == 10
    assert [each["lacks"].partition(": ")[2] for each in latest.records("rounds")[:5]] == [
        "",
        "1 postponed.",
        "1 not held; 1 left out.",
        "1 not yet played.",
        "3 not yet played.",
    ]
    assert "2 of 3 matches" in latest.caption.cautions[0]
    assert [each["match_id"] for each in one_round(empty, RoundRequest(2)).records("missing")] == [postponed]
    assert (
        "2 of the season's 30 matches are not in your data"
        in league_table(empty, TableRequest()).caption.cautions[0]
    )
    with pytest.raises(UsageError, match="rounds are 1 to 10"):
        one_round(empty, RoundRequest(11))


def test_a_tournaments_table_is_its_groups_without_the_knockouts(empty):
    pairs = [
        (1, 2),
        (3, 4),
        (5, 6),
        (7, 8),
        (1, 3),
        (2, 4),
        (5, 7),
        (6, 8),
        (1, 4),
        (2, 3),
        (5, 8),
        (6, 7),
        (1, 6),
    ]
    for day, pair in enumerate(pairs):
        add_match(empty, "matches", day, day, *pair, home_goals=1, away_goals=0)
    add_coverage(empty, 13, 13, is_tournament=True)
    lines = [
        (line["group"], line["rank"], line["team_id"], line["points"])
        for line in league_table(empty, TableRequest()).records()
    ]
    assert lines == [(1 + at // 4, 1 + at % 4, 1 + at, 9 - 3 * (at % 4)) for at in range(8)]


def test_a_shoot_out_is_shown_and_is_a_draw(empty):
    add_match(empty, "matches", 1, 0, 1, 2, home_goals=1, away_goals=1)
    for team, scored in ((1, True), (2, True), (1, True), (2, False)):
        add(empty, "shoot_outs", match_id=1, team_id=team, scored=scored)
    add_coverage(empty, 1, 1, is_tournament=True)
    [final] = one_round(empty, RoundRequest()).records()
    assert (final["home_shoot_out"], final["away_shoot_out"]) == (2, 1)
    assert final["settled"] == "2\N{EN DASH}1 on penalties after extra time"
    assert [(line["drawn"], line["points"]) for line in league_table(empty, TableRequest()).records()] == [
        (1, 1)
    ] * 2


def test_understat_alone_has_a_table_and_scorers_even_where_shots_are_not_held(empty):
    add(
        empty, "staging.understat_holdings", source="understat", credit="", matches_held=2, matches_expected=2
    )
    result = {"is_played": True, "home_goals": 1, "away_goals": 0, "home_xg": 0.5, "away_xg": 0.0}
    add_match(empty, "understat_matches", 1, 0, 1, 2, **result)
    add_match(empty, "understat_matches", 2, 7, 2, 1, **result)
    add(
        empty,
        "understat_shots",
        match_id=1,
        team_id=1,
        player_id=9,
        player="A",
        minute=3,
        xg=0.5,
        result="saved",
    )
    add(
        empty,
        "understat_shots",
        match_id=1,
        team_id=2,
        player_id=4,
        player="B",
        minute=8,
        xg=0,
        result="own_goal",
    )
    add_schedule(empty, has_events=False)
    at_home = league_table(empty, TableRequest(venue="Home")).records()
    assert [line["expected_points"] for line in at_home] == approx([2, 3 - 2 * 0.60653], abs=1e-4)
    first = one_round(empty, RoundRequest(1, metric="xG"))
    assert [(each["team"], each["player"], each["kind"]) for each in first.records("goals")] == [
        ("Club 1", "B", "own goal")
    ]
    assert first.records("goals")[0]["minute"] == "9"  # Understat counts from 0.
    assert [each["player"] for each in first.records("players")] == ["A"]


def test_the_commands_and_python_agree_and_add_up(simulated_home):
    home, chosen = expected_threat.open(simulated_home), {"league": "simulated-south", "season": "2022-23"}
    table = home.table(**chosen)
    assert table.to_dicts() == rows_in_process(
        simulated_home, "table", "simulated", "south", "--season", "22/23"
    )
    rated = home.sql("from team_ratings where league = $league and season = $season", chosen).sort("team_id")
    assert table.sort("team_id")["xg_for"].to_list() == approx(rated["xg"].to_list())
    assert table["points"].is_sorted(descending=True) and set(table["played"]) == {14}
    third = home.round(3, **chosen)
    printed = rows_in_process(simulated_home, "round", 3, "--league", "simulated-south", "--season", "22/23")
    assert [each["match_id"] for each in printed["results"]] == third["match_id"].to_list()
    assert third.sections["goals"].height == third["home_goals"].sum() + third["away_goals"].sum()
    best = home.sql(
        "select player_id from player_match_ratings where list_contains($ids, match_id) "
        "and position <> 'goalkeeper' order by goals_added desc limit 10",
        {"ids": third["match_id"].to_list()},
    )
    assert [each["player_id"] for each in printed["players"]] == best["player_id"].to_list()


def test_the_premier_league_of_2022_23(whoscored_home):
    with open_database(Home(whoscored_home)) as database:
        lines = league_table(database, TableRequest("EPL", "2022-23")).records()
        seventh = one_round(database, RoundRequest(7, "EPL", "2022-23"))
    assert [(line["team"], line["points"]) for line in (*lines[:2], *lines[-2:])] == [
        ("Man City", 89),
        ("Arsenal", 84),
        ("Leeds", 31),
        ("Southampton", 25),
    ]
    # The whole round was put off, and made up in the new year.
    assert [match["kickoff"].year for match in seventh.records()] == [2023] * 10
    assert [each["matches_held"] for each in seventh.records("rounds")] == [10] * 38
