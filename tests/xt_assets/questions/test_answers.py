"""A player, a team and a match, and the published facts that they rest on."""

import shutil

import duckdb
import polars as pl
import pytest
from typer.testing import CliRunner

from tests.command import rows_in_process
from xt_assets.cli import make_app
from xt_assets.questions.matches.match import MatchRequest, match
from xt_assets.questions.own_data.sql import sql
from xt_assets.questions.players.player import PlayerRequest, player, verdict_on
from xt_assets.questions.recruitment.likeness import similar
from xt_assets.questions.teams.team import TeamRequest, team
from xt_resources.errors import XtError
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.goals_added import PARTS
from xt_resources.ratings.profiles import PROFILES


def test_a_profile_is_the_published_one_in_reading_order(database):
    [player_id] = database.column("select arg_max(player_id, minutes) from careers")
    answer = player(database, PlayerRequest(player_id, season="23/24"))
    published = "select metric, percentile from player_profiles where player_id = $id and season = '2023-24'"
    assert dict(answer.frame().select("metric", "percentile").rows()) == dict(
        database.query(published, {"id": player_id}).rows
    )
    assert answer.frame()["metric"][0] == "xt_per90" and len(answer.caption.held) == 2


def test_a_verdict_names_each_skill_once_and_no_one_for_having_the_ball():
    placed = {"xt": 99, "pass_xt": 100, "received_xt": 98, "npxg": 97, "shots": 96, "xa": 90, "risk": 1}
    shown = [
        {"metric": metric}
        | dict.fromkeys(("percentile", "estimate_percentile"), placed.get(metric.removesuffix("_per90"), 50))
        for metric in PROFILES["winger"].metrics
    ]
    assert verdict_on(shown) == (
        "Strongest for the role: xT (99th percentile, estimate 99th), "
        "Non-penalty xG (97th, estimate 97th), xA (90th, estimate 90th)."
    )


def test_a_verdict_names_only_what_the_estimate_supports():
    placed = {"xt": (25, 82), "npxg": (95, 55), "xa": (10, 22), "padj_tackles": (99, None)}
    shown = [
        {"metric": f"{name}_per90", "percentile": observed, "estimate_percentile": estimate}
        for name, (observed, estimate) in placed.items()
    ]
    assert verdict_on(shown) == "Weakest for the role: xA (10th percentile, estimate 22nd)."


def test_a_player_opens_with_a_summary_and_prints_every_rating_on_request(database, simulated_home):
    [player_id] = database.column("select arg_max(player_id, minutes) from careers")
    answer, typed = (
        player(database, PlayerRequest(player_id)),
        ["player", str(player_id), "--home", str(simulated_home)],
    )
    short, whole = (CliRunner().invoke(make_app("player"), typed + more).stdout for more in ([], ["--all"]))
    assert len(short.splitlines()) < 45 and answer.verdict in short.splitlines()[2:4]
    assert all(f"\n{row['metric']} " in whole for row in answer.records() if row["value"] is not None)
    for metric in answer.headline:
        assert (
            answer.frame("trend")[metric].to_list() == answer.frame().filter(metric=metric)["value"].to_list()
        )
        expected = answer.estimates[metric]["estimate"]
        assert f"{expected:.{BY_METRIC[metric].decimals}f}" in short.split("\nestimate")[1]


def test_a_similar_player_is_shown_with_the_club_last_played_for(database):
    [player_id] = database.column("select arg_max(player_id, xt) from careers")
    rows = similar(database, PlayerRequest(player_id, season="2022-23", limit=None)).frame()
    played = database.frame("from player_match_ratings inner join matches using (match_id) order by kickoff")
    latest = dict(played.select("player_id", "team").rows())
    assert rows["latest_team"].to_list() == [latest[id_] for id_ in rows["player_id"]]
    assert (rows["latest_team"] != rows["team"]).any()


def test_a_stray_match_does_not_hide_a_leagues_season_from_similar(own_database):
    [player_id] = own_database.column(
        "select arg_max(player_id, minutes) from player_seasons where league = 'simulated-north' and season = '2023-24'"
    )
    own_database.query(
        "update player_seasons set minutes = 95 where league = 'simulated-south' and season = '2023-24'"
    )
    rows = similar(own_database, PlayerRequest(player_id, league="simulated-south")).frame()
    assert set(rows["season"]) == {"2022-23"}


def test_a_teams_flanks_add_up_to_its_ratings(database):
    rated = database.query("from team_ratings order by season desc, team_id").records()[0]
    answer = team(database, TeamRequest(rated["team"]))
    created = sum(row["created_per90"] * row["minutes"] / 90 for row in answer.records("flanks"))
    assert created == pytest.approx(rated["xt"] + rated["cross_xt"])
    assert answer.records("phases")[0]["xt_conceded_per90"] == pytest.approx(rated["xt_conceded_per90"])
    assert len(answer.records("pairs")) == 10 and not answer.frame()["league_created_per90"].has_nulls()


def test_a_team_is_not_compared_with_a_league_that_is_half_itself(own_database):
    [name] = own_database.column("select min(team) from team_ratings")
    own_database.query("update coverage set followed_teams = [$name]", {"name": name})
    answer = team(own_database, TeamRequest(name))
    assert answer.frame()["league_created_per90"].is_null().all()
    assert f"mostly {name}'s" in answer.caption.coverage[0] and "no league" in answer.caption.notes[0]


def test_a_matchs_best_chains_are_those_with_most_open_play_xg(database):
    chains = database.frame("from possession_chains order by match_id, rank")
    assert chains.select((pl.col("rank") == pl.int_range(1, pl.len() + 1)).over("match_id").all()).item()
    assert chains.select(pl.col("open_play_xg").diff().over("match_id").max()).item() <= 0
    # Here a set piece was the best chance.
    match_id = chains.filter(pl.col("xg") == pl.col("xg").max().over("match_id"), open_play_xg=0)["match_id"][
        0
    ]
    shown = match(database, MatchRequest(match_id, limit=3)).frame("chains")["possession_no"][:3]
    assert shown.to_list() == chains.filter(match_id=match_id)["possession_no"][:3].to_list()


def test_a_match_names_who_added_and_cost_most_and_why(database):
    [match_id] = database.column("select arg_max(match_id, home_goals + away_goals) from matches")
    rated = database.frame(
        "from player_match_ratings where match_id = $id order by goals_added", {"id": match_id}
    )
    rows = match(database, MatchRequest(match_id)).frame("impact")
    for (team_id, verdict), named in rows.group_by("team_id", "verdict"):
        way = 1 if verdict == "added" else -1
        own = rated.filter(way * pl.col("goals_added") > 0, team_id=team_id)[::-way].head(3)
        assert named["player_id"].to_list() == own["player_id"].to_list()
        for row, parts in zip(named.to_dicts(), own.to_dicts(), strict=True):
            assert way * parts[f"{row['part']}_added"] == max(way * (parts[part.name] or 0) for part in PARTS)
    explained = rows.drop_nulls("action_added")
    assert explained.height and (explained["action_added"] * explained["goals_added"] > 0).all()
    assert set(rows["verdict"]) == {"added", "cost"}


def test_the_actions_rated_gains_add_up_to_the_rating(database):
    gaps = database.column(
        """select abs(gained - xt) from team_match_ratings
        inner join (select match_id, team_id, sum(rated_xt) as gained from actions group by all)
        using (match_id, team_id)"""
    )
    assert len(gaps) == 448 and max(gaps) < 1e-9


def test_columns_that_share_a_name_are_all_kept(database):
    answer = sql(database, "select 1 as a, 2 as a, 3 as a_1")
    assert answer.records() == answer.frame().to_dicts() == [{"a": 1, "a_2": 2, "a_1": 3}]


@pytest.mark.parametrize(
    ("change", "version"),
    [
        ("drop table staging.edition", "an earlier"),
        ("update staging.edition set edition = edition + 1", "a later"),
    ],
)
def test_a_database_of_another_edition_answers_only_a_users_own_query(
    simulated_home, tmp_path, change, version
):
    with duckdb.connect(shutil.copyfile(simulated_home / "xt.duckdb", tmp_path / "xt.duckdb")) as connection:
        connection.execute(change)
    assert rows_in_process(tmp_path, "sql", "select count(*) > 0 as any from matches") == [{"any": True}]
    with pytest.raises(XtError, match=rf"{version} version\. Run xt build"):
        rows_in_process(tmp_path, "top")
