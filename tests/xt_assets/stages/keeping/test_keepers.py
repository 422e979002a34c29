"""Who was in goal, and what goes down to them. Team 1 shoots at team 2, whose keeper is 20."""

import polars as pl
import pytest

from tests.played import move
from xt_assets.stages.keeping.ratings import keeper_ratings

END = 6000.0
MATCH = pl.DataFrame({"match_id": [1], "minutes": END / 60, "home_team_id": 1, "away_team_id": 2}).cast(
    {"home_team_id": pl.Int64, "away_team_id": pl.Int64}
)


def shot(second, result, **more):
    return (9, "shot", {"match_second": second, "shot_result": result, "success": result == "goal", **more})


def at(second, player, kind, **more):
    return (player, kind, {"match_second": second, "start_x": 5.0, **more})


def rated(*steps, players=((20, "goalkeeper", 0, END),)):
    """Each shot on target is worth 0.25."""
    everyone = [(1, "goalkeeper", 0, END), (9, "forward", 0, END), (21, "centre-back", 0, END), *players]
    appearances = pl.DataFrame(
        {"match_id": 1, "team_id": 1 + (player >= 20), "player_id": player, "position": position}
        | {"started": on == 0, "on_second": float(on), "off_second": float(off), "minutes": (off - on) / 60}
        for player, position, on, off in everyone
    )
    actions = move(*steps)
    values = actions.filter(type="shot").select(
        "match_id", "action_no", psxg=0.25 * pl.col("shot_result").is_in(["goal", "saved"])
    )
    by_match, _, _, teams = keeper_ratings(actions, values, MATCH, appearances)
    return by_match.filter(team_id=2), teams.filter(team_id=2)


def record(players):
    return players.select("player_id", "goals_conceded", "saves", "goals_prevented").rows()


def test_own_goals_misses_and_clearances_off_the_line_are_not_the_keepers_but_penalties_are():
    players, team = rated(
        shot(10, "saved"),
        at(10, 20, "save"),
        shot(20, "saved"),
        at(20, 21, "block"),
        shot(30, "blocked"),
        shot(40, "post"),
        at(50, 21, "own_goal", success=False),
        shot(60, "goal", restart="penalty"),
    )
    assert record(players) == [(20, 1, 1, -0.5)]
    assert team["psxg_faced"].item() == 0.5


def test_a_substituted_keeper_answers_for_the_shots_up_to_the_change():
    players, _ = rated(
        *(
            shot(second, result)
            for second, result in [(10, "goal"), (3000, "goal"), (3001, "saved"), (END, "goal")]
        ),
        players=[(20, "goalkeeper", 0, 3000), (30, "goalkeeper", 3000, END)],
    )
    assert record(players) == [(20, 2, 0, -1.5), (30, 1, 1, -0.5)]


def test_the_reserve_sent_for_after_a_red_card_faces_the_penalty_whatever_his_listed_position():
    players, _ = rated(
        shot(10, "saved"),
        shot(3150, "goal", restart="penalty"),
        players=[(20, "goalkeeper", 0, 3000), (29, "forward", 0, 3100), (30, "forward", 3100, END)],
    )
    assert record(players) == [(20, 0, 1, 0.25), (30, 1, 0, -0.75)]


def test_an_outfielder_in_goal_is_known_by_what_he_does_there():
    players, _ = rated(
        at(100, 22, "pass", restart="goal_kick"),
        at(200, 22, "pass", restart="goal_kick"),
        shot(300, "saved"),
        shot(5100, "goal"),
        at(5200, 21, "pass", restart="goal_kick"),
        players=[(20, "goalkeeper", 0, 5000), (22, "centre-back", 0, END)],
    )
    assert record(players) == [(20, 0, 1, 0.25), (21, 1, 0, -0.75)]


def test_a_goal_with_no_one_known_in_goal_counts_for_the_team_alone():
    players, team = rated(shot(10, "saved"), shot(5100, "goal"), players=[(20, "goalkeeper", 0, 5000)])
    assert record(players) == [(20, 0, 1, 0.25)]
    assert team["goals_prevented"].item() == -0.5


def test_a_pick_up_or_a_drop_is_no_claim_and_what_is_never_recorded_is_empty():
    players, team = rated(
        at(10, 20, "claim", keeper_action="high_claim"),
        at(20, 20, "claim", keeper_action="high_claim", success=False),
        at(30, 20, "claim"),
    )
    for table in (players, team):
        assert table.select("claims", "punches", "punches_per90", "saves", "goals_prevented").row(0) == (
            1,
            *[None] * 4,
        )


@pytest.mark.parametrize(("marked", "sweeps"), [(False, 2), (True, 1)])
def test_sweeps_are_the_providers_or_else_being_first_to_a_pass_outside_the_box(marked, sweeps):
    through = (9, "pass", {"match_second": 1, "success": False})
    players, _ = rated(
        *(through, at(10, 20, "clearance", start_x=25.0, keeper_action="sweep" if marked else None)),
        *(through, at(20, 20, "recovery", start_x=5.0, start_y=3.0)),
        *(through, at(30, 20, "claim", start_x=12.0)),
        *(through, at(40, 20, "pass", start_x=25.0, restart="free_kick")),
        *(at(50, 21, "pass"), at(51, 20, "pass", start_x=25.0)),
    )
    assert players["sweeps"].item() == sweeps
