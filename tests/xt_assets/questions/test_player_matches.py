"""A player's matches, clubs and totals, and everyone's similar players at once."""

import polars as pl
import pytest
from typer.testing import CliRunner

from xt_assets.cli import make_app
from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.recruitment.likeness import everyones_nearest, similar


@pytest.fixture(scope="module")
def mover(database):
    return database.column("select arg_max(player_id, minutes) from player_seasons where len(team_ids) > 1")[
        0
    ]


def test_matches_add_up_to_clubs_and_to_the_profiles_totals(database, mover):
    answer = player(database, PlayerRequest(mover))
    profile, clubs = answer.frame(), answer.frame("clubs")
    for totals, season in zip(answer.records("totals"), answer.records("seasons"), strict=True):
        assert (totals["matches"], totals["minutes"]) == (season["matches"], pytest.approx(season["minutes"]))
        own = clubs.filter(season=season["season"])
        assert sorted(own["team_id"]) == sorted(season["team_ids"])
        for name in ("goals", "assists", "xg", "xa", "xt", "goals_added"):
            published = profile.filter(season=season["season"], metric=f"{name}_per90")["total"].item()
            assert totals[name] == pytest.approx(published) == own[name].sum()
    thirds = answer.frame("passing").filter(season=answer.main["season"])
    assert thirds["third"][-1] == "all" and thirds["passes"][:-1].sum() == thirds["passes"][-1]


def test_a_match_log_has_the_score_from_the_players_side(database, mover, simulated_home):
    log = player(database, PlayerRequest(mover)).frame("matches")
    assert log["day"].is_sorted() and set(log["result"]) == {"W", "D", "L"}
    scores = log.join(database.frame("from matches"), on="match_id").filter(team_id=pl.col("away_team_id"))
    assert scores["goals_for", "opponent"].rows() == scores["away_goals", "home_team"].rows()
    typed = ["player", str(mover), "--section", "matches", "--home", str(simulated_home)]
    printed = CliRunner().invoke(make_app("player"), typed).stdout
    assert all(f"\n{day}  " in printed for day in log["day"])


def test_everyones_nearest_are_each_ones_own(database):
    everyone = everyones_nearest(database, "2022-23", "leagues", 5)
    sought = (
        "select min(player_id) from player_seasons where season = '2022-23' and minutes > 400 group by role"
    )
    for player_id in sorted(database.column(sought))[::2]:
        own = (
            similar(database, PlayerRequest(player_id, season="2022-23", limit=5)).frame().drop("latest_team")
        )
        assert everyone.filter(sought_id=player_id).drop("sought_id", "team_ids").rows() == own.rows()


def test_a_later_season_leaves_similar_players_alone(own_database):
    before = everyones_nearest(own_database, "2022-23", "leagues", 5)
    own_database.query("update player_profiles set value = 3 * value - 1 where season = '2023-24'")
    assert before.height and everyones_nearest(own_database, "2022-23", "leagues", 5).equals(before)


def test_players_are_compared_on_the_ratings_that_both_have(own_database):
    [sought] = own_database.column("select arg_max(player_id, xt) from careers")
    before = similar(own_database, PlayerRequest(sought, limit=None)).records()
    own_database.query(
        "update player_profiles set value = null where player_id = $id and metric = 'pass_xt_per90'",
        {"id": before[0]["player_id"]},
    )
    after = {
        row["player_id"]: row for row in similar(own_database, PlayerRequest(sought, limit=None)).records()
    }
    assert len(after) == len(before)
    assert 0 < abs(after[before[0]["player_id"]]["distance"] - before[0]["distance"]) < 0.3
