"""SPADL in socceraction's conventions. `benchmarks` puts it through socceraction itself."""

import duckdb
import polars as pl
import pytest

import expected_threat as xt
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read

X, Y = pl.col("start_x", "end_x"), pl.col("start_y", "end_y")


def test_it_is_whole_and_on_the_pitch_with_every_goal(home, match_id):
    spadl = home.spadl(match=match_id)
    assert set(spadl.columns) == {
        *("game_id", "original_event_id", "action_id", "period_id", "time_seconds", "team_id", "player_id"),
        *("start_x", "start_y", "end_x", "end_y"),
        *(f"{what}_{form}" for what in ("bodypart", "type", "result") for form in ("id", "name")),
    }
    assert spadl.drop_nulls().filter(X.is_between(0, 105), Y.is_between(0, 68)).height == spadl.height
    assert spadl["action_id"].to_list() == list(range(spadl.height))
    goals = spadl.filter(
        pl.col("type_id").is_in([11, 12, 13]) & (pl.col("result_id") == 1) | (pl.col("result_id") == 3)
    )
    assert (
        goals.height
        == home.sql(f"select home_goals + away_goals from matches where match_id = {match_id}").item()
    )


def test_the_away_team_plays_right_to_left_unless_asked(home, match_id):
    usual, one_way = home.spadl(match=match_id), home.spadl(match=match_id, left_to_right=True)
    actions = home.actions(match=match_id)[one_way["original_event_id"] - 1]
    assert one_way["start_x", "start_y"].equals(actions["start_x", "start_y"])
    assert usual.filter(actions["is_home"]).equals(one_way.filter(actions["is_home"]))
    turned = one_way.with_columns((105 - X).name.keep(), (68 - Y).name.keep())
    assert usual.filter(~actions["is_home"]).equals(turned.filter(~actions["is_home"]))

    # SPADL marks no long passes, and `rate` takes no row to follow from another.
    is_at_feet = (actions["start_arrival"] == "feet") & (actions["end_arrival"] == "feet")
    is_valued = actions["xt"].is_not_null() & is_at_feet
    assert is_valued.sum() > 500
    assert home.matrix().rate(one_way).filter(is_valued).equals(actions["xt"].filter(is_valued))
    with pytest.raises(xt.UsageError, match="left_to_right"):
        home.matrix().rate(usual)


def test_each_kind_of_action(home):
    # Ours, and its type, result, body part and end in SPADL.
    play = [
        ({"type": "pass", "restart": "corner", "is_cross": True}, (5, 1, 0, 60, 20)),
        ({"type": "claim", "team_id": 2, "start_x": 45}, (15, 1, 2, 45, 48)),
        (
            {"type": "pass", "restart": "free_kick", "end_x": 9, "end_y": 8, "is_offside": True},
            (4, 2, 0, 9, 8),
        ),
        ({"type": "recovery"}, None),
        ({"type": "carry", "end_x": 80, "end_y": 30}, (21, 1, 0, 80, 30)),
        ({"type": "shot", "success": False, "body_part": "head"}, (11, 0, 1, 100, 20)),
        ({"type": "block", "team_id": 2, "start_x": 5}, None),
        ({"type": "interception"}, (10, 0, 0, 70, 48)),
        ({"type": "own_goal", "team_id": 2, "success": False}, (19, 3, 0, 0, 34)),
        ({"type": "tackle", "player_id": None}, None),
        ({"type": "shot", "restart": "penalty"}, (12, 1, 0, 105, 34)),
        ({"type": "save", "start_x": None, "start_y": None}, (14, 1, 2, 0, 34)),
        ({"type": "foul", "player_id": 5}, (8, 0, 0, 70, 48)),
        ({"type": "foul", "player_id": 5}, (8, 5, 0, 70, 48)),
    ]
    usual = {
        "league": "",
        "season": "",
        "match_id": 1,
        "period": 1,
        "seconds": 0,
        "match_second": 0,
        "team_id": 1,
        "player_id": 1,
    }
    usual |= {"success": True, "start_x": 70, "start_y": 48}
    rows = [usual | ours | {"action_no": at} for at, (ours, _) in enumerate(play)]
    actions = pl.DataFrame(rows, home.sql("from actions limit 0").schema)
    matches = pl.DataFrame([usual]).select("league", "season", "match_id", kickoff=0)
    sent_off = pl.DataFrame({"match_id": 1, "player_id": 5, "off_second": 30.0, "sent_off": True})
    with (
        duckdb.connect() as connection,
        (database := Database(connection)).lent(actions=actions, matches=matches, appearances=sent_off),
    ):
        spadl = database.frame(read("spadl"), {"match_ids": [1], "left_to_right": True}).drop_nulls(
            "action_id"
        )
    assert spadl["type_id", "result_id", "bodypart_id", "end_x", "end_y"].rows() == [
        theirs for _, theirs in play if theirs
    ]
