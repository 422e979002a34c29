"""A match's questions, asked of one match and of its whole league-season."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from xt_assets.questions.competitions.league_season import league_seasons
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.matches.chain import chain
from xt_assets.questions.matches.match import MatchRequest, match
from xt_assets.questions.matches.match_sheets import sheets
from xt_assets.questions.matches.momentum import momentum


@pytest.fixture(scope="module")
def season(database):
    of = league_seasons(database)[0]
    return sheets(Matches.of_season(database, of.league, of.season))


def test_a_match_is_the_same_alone_and_among_its_season(database, season):
    match_id, possession_no = season["chains"]["match_id", "possession_no"].row(-1)
    answer, spells = match(database, MatchRequest(match_id)), momentum(database, match_id)
    steps = chain(database, match_id, possession_no).frame()
    assert steps["number"].to_list() == list(range(1, steps.height + 1))
    for name, alone, among in (
        ("teams", answer.frame("teams"), {}),
        ("counts", answer.frame("counts"), {}),
        ("chains", answer.frame("chains"), {}),
        ("incidents", spells.frame("incidents"), {}),
        ("minutes", spells.frame("minutes"), {}),
        ("steps", steps.drop("number"), {"possession_no": possession_no}),
        ("elevens", answer.frame("elevens"), {}),
    ):
        assert alone.height, name
        assert_frame_equal(season[name].filter(match_id=match_id, **among).select(alone.columns), alone)


def test_the_minutes_add_up_to_the_ratings_and_momentum_follows_the_stronger_side(season):
    sums = season["minutes"].group_by("match_id", maintain_order=True).agg(pl.col("^.*_xt|momentum$").sum())
    home, away = season["teams"][::2], season["teams"][1::2]
    assert [*sums["home_xt"], *sums["away_xt"]] == pytest.approx([*home["xt"], *away["xt"]])
    assert season["minutes"]["momentum"].abs().max() <= 0.1
    assert sums.select(pl.corr("momentum", home["xg"] - away["xg"])).item() > 0.5


def test_the_goals_make_the_score_and_each_move_is_the_scorers(season):
    goals = season["incidents"].drop_nulls("score")
    scores = season["teams"].group_by("match_id").agg(pl.col("goals").cast(str).str.join("-"))
    last = dict(goals["match_id", "score"].rows())
    assert {match_id: last.get(match_id, "0-0") for match_id in scores["match_id"]} == dict(scores.rows())
    moves = goals.join(season["moves"], on=["match_id", "action_no"]).join(
        season["chains"], on=["match_id", "possession_no"], how="left"
    )
    assert (moves["side"] == moves["side_right"]).fill_null(False).all()
    assert set(moves.filter(kind="goal")["ended_with"]) == {"goal"}
    assert moves.filter(kind="goal").height == goals.filter(kind="goal").height
    assert set(moves.filter(kind="penalty")["ended_with"]) == {"foul_won"}


def test_a_goal_is_shown_with_the_whole_of_its_attack(database):
    [(match_id, last, first, passes)] = database.query(
        "select match_id, possession_no, attack_from, passes from possession_chains "
        "where ended_with = 'goal' and attack_from < possession_no "
        "and (match_id, attack_from) in (select (match_id, possession_no) from possession_chains where passes > 0) "
        "order by passes, match_id limit 1"
    ).rows
    earlier = database.column(
        "select passes from possession_chains where match_id = $id and possession_no = $first",
        {"id": match_id, "first": first},
    )[0]
    answer = chain(database, match_id, last)
    steps, listed = (
        answer.frame(),
        match(database, MatchRequest(match_id)).frame("chains").filter(possession_no=last),
    )
    completed = steps.filter("success", type="pass").height
    assert listed["passes"].item() == answer.chain["passes"] == completed >= passes + earlier > passes
    assert listed["xt"].item() == pytest.approx(steps["xt"].sum()) and steps["action"][-1] == "Goal"


def test_a_matchs_listed_actions_say_what_they_add_to_a_players_xt(database, season):
    answer = match(database, MatchRequest(season["teams"]["match_id"][0], limit=None))
    listed = dict(answer.frame("actions").group_by("player_id").agg(pl.sum("rated_xt")).rows())
    for player_id, total in answer.frame("players")["player_id", "xt"].rows():
        assert listed.get(player_id, 0) == pytest.approx(total)
    assert any("rated_xt" in note for note in answer.caption.notes)


def test_a_text_id_heads_its_match_and_a_scorer_who_cost_is_explained(own_database):
    [(match_id, player_id)] = own_database.query(
        "select match_id, player_id from player_match_ratings where goals = 1 order by all limit 1"
    ).rows
    own_database.query("update all_matches set provider_match_id = 'DFL-MAT-1'")
    own_database.query(
        "update player_match_ratings set goals_added = -2, finishing = 0.9 where player_id = $id",
        {"id": player_id},
    )
    answer = match(own_database, MatchRequest(match_id))
    assert answer.caption.subject.endswith("match DFL-MAT-1")
    rows = answer.frame("impact")
    assert "-1.10 with finishing" in rows.filter(player_id=player_id)["note"].item()
    assert (
        rows["note"].is_not_null().to_list() == ((rows["verdict"] == "cost") & (rows["goals"] > 0)).to_list()
    )
