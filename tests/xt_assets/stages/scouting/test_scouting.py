from datetime import date, datetime

import polars as pl
import pytest

from tests.command import query
from tests.played import move, premier_league
from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.actions.possessions import with_receivers
from xt_assets.stages.ratings.threat import ThreatSeason
from xt_assets.stages.scouting import clock, players, teams
from xt_assets.stages.threat.choosing import RatingMatrices
from xt_resources.competitions import Partition
from xt_resources.frames import conform
from xt_resources.storage.home import Home
from xt_resources.tables.matches import EVENTS
from xt_resources.tables.threat import RATING_MATRICES

SIDE = ["match_id", "team_id"]


@pytest.fixture(scope="module")
def matrices(simulated_home):
    return RatingMatrices(Home(simulated_home).lake.read(RATING_MATRICES, Partition()))


def receiver_of_first(*steps):
    events = move(*steps).with_columns(event_no="action_no")
    actions = events.filter(~pl.col("type").is_in(["aerial", "duel"]))
    return with_receivers(actions, events)["receiver_id"][0]


LOST = {"success": False}


@pytest.mark.parametrize(
    ("after", "receiver"),
    [
        ([(2, "pass")], 2),
        ([(20, "touch"), (2, "shot")], 2),
        ([(20, "aerial"), (2, "aerial", LOST), (21, "pass")], 2),
        ([(2, "aerial"), (20, "aerial", LOST), (3, "shot")], 2),
        ([(20, "clearance"), (3, "shot")], None),
        ([(1, "recovery"), (2, "pass")], None),
        ([(2, "pass", {"period": 2, "restart": "kick_off"})], None),
    ],
)
def test_a_pass_goes_to_the_team_mate_it_reached_or_to_no_one(after, receiver):
    assert receiver_of_first((1, "pass"), *after) == receiver


def test_a_pass_by_an_unnamed_player_keeps_its_receiver():
    assert receiver_of_first((1, "pass", {"player_id": None}), (2, "shot")) == 2


def assert_adds_up(matches, appearances, actions, matrix):
    """In every match. Returns the share of pass xT that has no receiver."""
    season, gained = ThreatSeason(matches, appearances, actions), teams.gains(actions, matrix)
    tallies = season.tallies(matrix)
    parts = [
        season.team_ratings(matrix, tallies)[0].select(*SIDE, "pass_xt", rated="xt", faced="xt_conceded"),
        season.player_ratings(matrix, tallies)[0].select(*SIDE, "received_xt"),
        teams.unreceived(gained, appearances),
        teams.team_threat(gained, matches).filter(phase="open_play").select(*SIDE, "xt", "xt_conceded"),
    ]
    sides = pl.concat(parts, how="diagonal_relaxed").group_by(SIDE).sum()
    by_match = sides.group_by("match_id").sum()
    assert sides.height == 2 * matches.height and sides["pass_xt"].min() > 0
    assert (sides["received_xt"] + sides["unreceived_xt"] - sides["pass_xt"]).abs().max() < 1e-9
    assert (sides["xt"] - sides["rated"]).abs().max() < 1e-9
    assert (sides["xt_conceded"] - sides["faced"]).abs().max() < 1e-9
    assert (by_match["xt_conceded"] - by_match["xt"]).abs().max() < 1e-9
    return sides["unreceived_xt"].sum() / sides["pass_xt"].sum()


def test_threat_adds_up_in_opta_matches(real_data, matrices):
    assert assert_adds_up(*premier_league(real_data), matrices.ranking()) < 0.003


@pytest.mark.parametrize(("provider", "most"), [("wyscout", 0.02), ("statsbomb", 0.01)])
def test_threat_adds_up_in_open_data(open_tables, matrices, provider, most):
    tables = open_tables(provider)[Partition("world-cup", "2018")]()
    actions = build_actions(conform(EVENTS, tables.events), tables.matches)
    assert assert_adds_up(tables.matches, tables.appearances, actions, matrices.ranking()) < most


@pytest.mark.parametrize("recipe", ["calibrated", "singh", "soccermatics"])
def test_threat_adds_up_under_any_recipe(simulated_home, matrices, recipe):
    some = "where match_id in (select match_id from matches order by 1 limit 10)"
    tables = (query(simulated_home, f"from {name} {some}") for name in ("matches", "appearances", "actions"))
    matches, appearances, actions = tables
    assert_adds_up(matches, appearances, actions.sort("match_id", "action_no"), matrices.by_recipe()[recipe])


def test_published_receipts_add_up(simulated_home):
    gaps = query(
        simulated_home,
        """select pass_xt - unreceived_xt - received as gap from team_match_ratings
        inner join (select match_id, team_id, sum(received_xt) as received from player_match_ratings group by all)
        using (match_id, team_id)""",
    )["gap"]
    assert not gaps.has_nulls() and gaps.abs().max() < 1e-9


MATCH = pl.DataFrame({"match_id": [1], "home_team_id": [1], "away_team_id": [2], "minutes": [95.0]})


def test_threat_created_on_the_left_while_trailing_is_conceded_on_the_right_while_leading(matrices):
    forward = {"start_x": 70.0, "start_y": 60.0, "end_x": 98.0, "end_y": 36.0, "goal_difference": -2}
    gained = teams.gains(move((1, "pass", forward)), matrices.ranking())
    threat = teams.team_threat(gained, MATCH).sort("team_id")
    assert threat.select("flank", "game_state").rows() == [("left", "trailing"), ("right", "leading")]
    assert threat["xt"][0] == threat["xt_conceded"][1] > 0


def test_game_states_follow_goals_and_own_goals():
    goals = move(
        (1, "shot", {"success": True, "match_second": 600.0}), (1, "own_goal", {"match_second": 1800.0})
    )
    states = teams.game_states(goals, MATCH).sort("team_id", "game_state")
    assert states.select("team_id", "game_state", "minutes").rows() == [
        (1, "leading", 20),
        (1, "level", 75),
        (2, "level", 75),
        (2, "trailing", 20),
    ]


def test_age_is_exact_from_a_birth_date_and_marked_when_listed():
    matches = pl.DataFrame({"match_id": [2, 1], "kickoff": [datetime(2022, 8, 1), datetime(2023, 5, 28, 15)]})
    who = pl.DataFrame(
        {
            "player_id": [1, 2, 3, 4],
            "birth_date": [date(2000, 5, 28), date(2000, 5, 29), None, None],
            "listed_age": [None, None, 25, None],
        }
    )
    ages = players.ages(who.join(matches.select("match_id", team_id=1), how="cross"), matches).sort(
        "player_id"
    )
    assert ages.drop("team_id").rows() == [(1, 23, True), (2, 22, True), (3, 25, False)]


def test_minutes_are_those_of_a_match_report():
    moments = {
        (1, 0.0): "1",
        (1, 2699.9): "45",
        (1, 2700.0): "45+1",
        (2, 0.0): "46",
        (2, 2773.0): "90+2",
        (3, 899.0): "105",
        (4, 930.0): "120+1",
    }
    actions = pl.DataFrame(list(moments), ["period", "seconds"], orient="row")
    assert actions.select(clock.MINUTE).to_series().to_list() == list(moments.values())


def test_a_change_is_timed_on_its_own_periods_clock():
    actions = pl.DataFrame(
        {"match_id": 1, "period": [1, 2], "seconds": [1.0, 5.0], "match_second": [1.0, 2825.0]}
    )
    spells = pl.DataFrame(
        {"match_id": 1, "player_id": [1, 2], "on_second": [0.0, 2820.0], "off_second": [2760.0, 5700.0]}
    )
    assert clock.on_and_off(spells, actions).sort("player_id").rows() == [
        (1, 1, "1", "45+2"),
        (1, 2, "46", "90+4"),
    ]
