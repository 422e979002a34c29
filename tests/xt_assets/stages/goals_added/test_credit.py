"""Who earns what, in small moves whose states have given values."""

import numpy as np
import polars as pl
import pytest

from tests.played import move
from xt_assets.stages.goals_added.ratings import PARTS, GoalsAddedSeason
from xt_assets.stages.goals_added.states import with_states
from xt_assets.stages.goals_added.turns import Turns
from xt_resources.frames import empty, polars_schema
from xt_resources.tables.keeping import PLAYER_MATCH_KEEPING
from xt_resources.tables.matches import APPEARANCES, MATCHES

PASSER, STRIKER, KEEPER, LEFT_BACK, RIGHT_BACK, FORWARD, SUBSTITUTE = 1, 2, 20, 21, 22, 23, 24
LINE_UPS = {
    PASSER: ("midfielder", "centre"),
    STRIKER: ("forward", "centre"),
    KEEPER: ("goalkeeper", "centre"),
    LEFT_BACK: ("full-back", "left"),
    RIGHT_BACK: ("full-back", "right"),
    FORWARD: ("forward", "centre"),
    SUBSTITUTE: ("centre-back", "centre"),
}
FAILS = {"success": False}
GOAL_KICK = (KEEPER, "pass", {"restart": "goal_kick"})
KICK_OFF = (FORWARD, "pass", {"restart": "kick_off"})


class Rated:
    """`values` are those of the move's states. Every shot has the same `xg`, and every pass the same `xpass`."""

    def __init__(
        self, steps, values, xg=0.2, xpass=0.6, sent_off_at=None, has_positions=True, listed=LINE_UPS
    ):
        actions = move(*steps).with_columns(
            is_home=pl.col("team_id") == 1,
            match_second="seconds",
            xg=pl.when(type="shot").then(xg),
            psxg=pl.when(type="shot").then(0.5),
            xpass=pl.when(type="pass").then(xpass),
        )
        rows = []
        for player, (position, side) in LINE_UPS.items():
            is_off = player == LEFT_BACK and sent_off_at is not None
            on, off = 3000 * (player == SUBSTITUTE), sent_off_at if is_off else 5400
            rows.append(
                {
                    "match_id": 1,
                    "team_id": 1 + (player >= 20),
                    "player_id": player,
                    "position": position if has_positions else None,
                    "side": side,
                }
                | {
                    "on_second": on,
                    "off_second": off,
                    "minutes": (off - on) / 60,
                    "sent_off": is_off,
                    "started": not on,
                }
            )
        appearances = pl.DataFrame(rows, polars_schema(APPEARANCES)).filter(
            pl.col("player_id").is_in(list(listed))
        )
        matches = pl.DataFrame(
            [{"match_id": 1, "home_team_id": 1, "away_team_id": 2, "minutes": 90}], polars_schema(MATCHES)
        )
        roles = appearances.select("player_id", role="position")
        season = GoalsAddedSeason(actions, matches, appearances, roles, empty(PLAYER_MATCH_KEEPING))
        by_action, self.players, _, teams, _ = season.rate(Turns(season.marked, np.array(values)))
        self.actions, self.teams = by_action["goals_added"].to_list(), teams["goals_added"].to_list()

    def __call__(self, player, part="goals"):
        return self.players.filter(player_id=player)[f"{part}_added"].item()


def near(expected):
    return pytest.approx(expected, abs=1e-9)


def test_the_receiver_gets_more_of_a_harder_pass_and_none_of_a_loss():
    steps = [(PASSER, "pass"), (STRIKER, "pass")]
    easy, hard = (Rated(steps, [0.02, 0.12], xpass=xpass) for xpass in (0.9, 0.2))
    assert (easy(PASSER, "passing"), easy(STRIKER, "receiving")) == near((0.095, 0.005))
    assert (hard(PASSER, "passing"), hard(STRIKER, "receiving")) == near((0.06, 0.04))
    assert hard.actions == near([0.1, 0])
    backwards = Rated(steps, [0.12, 0.02])
    assert (backwards(PASSER), backwards(STRIKER)) == near((-0.1, 0))


def test_a_shot_is_worth_its_xg_whether_or_not_it_goes_in():
    goal = Rated([(STRIKER, "shot", {"success": True}), KICK_OFF], [0.05, 0.01])
    miss = Rated([(STRIKER, "shot"), GOAL_KICK], [0.05, 0.0])
    assert goal(STRIKER, "shooting") == near(0.15) == miss(STRIKER, "shooting")
    assert goal.players.filter(player_id=STRIKER)["finishing"].item() == near(0.8)
    assert goal.teams == near([0.15, -0.15])


def test_a_rebound_goes_to_whoever_gets_there_and_the_save_is_worth_the_goal_denied():
    rated = Rated([(PASSER, "shot"), (KEEPER, "save"), (STRIKER, "shot", {"success": True})], [0.05, 0.18])
    assert (rated(PASSER), rated(STRIKER, "receiving")) == near((0.15, 0.8 * 0.18))
    assert rated.actions == near([0.15, 0.5, 0.8 * 0.2])


@pytest.mark.parametrize(("between", "chance"), [([], 1 - 0.7**2), ([0.01], 0.6)])
def test_a_scrambles_shots_are_one_chance_until_the_ball_is_cleared(between, chance):
    steps = [(STRIKER, "shot"), *[(PASSER, "carry")] * len(between), (STRIKER, "shot"), GOAL_KICK]
    assert Rated(steps, [0.1, *between, 0.3, 0.0], xg=0.3).teams == near([chance - 0.1, 0.1 - chance])


@pytest.mark.parametrize("loss", ["dispossessed", "take_on", "pass"])
@pytest.mark.parametrize("then", [[(LEFT_BACK, "tackle")], [(LEFT_BACK, "tackle"), (LEFT_BACK, "foul_won")]])
def test_a_rebound_that_is_lost_at_once_earns_nothing(loss, then):
    steps = [(PASSER, "shot"), (LEFT_BACK, "block"), (STRIKER, loss, FAILS), *then, (LEFT_BACK, "pass")]
    assert Rated(steps, [0.2, 0.5, 0.0]).actions[2] == near(0)


def test_the_team_shares_the_luck_of_a_rebound_in_front_of_goal():
    rated = Rated([(PASSER, "shot"), (STRIKER, "pass"), (PASSER, "pass")], [0.1, 0.9, 0.9], xg=0.1)
    assert rated.actions == near([0, 0.3, 0])
    assert rated.teams[0] == near(0.9 * 0.9)


def test_a_failed_pass_that_drops_to_a_team_mate_is_no_gain_for_the_passer():
    rated = Rated([(PASSER, "pass", FAILS), (LEFT_BACK, "touch"), (STRIKER, "pass")], [0.02, 0.52])
    assert rated.actions == near([0, 0, 0.1])
    assert rated.teams[0] == near(0.5)


def test_a_tackle_and_the_recovery_share_what_the_attack_lost():
    steps = [
        (STRIKER, "dispossessed", FAILS),
        (LEFT_BACK, "tackle"),
        (FORWARD, "recovery"),
        (FORWARD, "pass"),
    ]
    rated = Rated(steps, [0.09, 0.01])
    assert rated(STRIKER, "carrying") == near(-0.1)
    assert (rated(LEFT_BACK, "defending"), rated(FORWARD, "defending"), rated(RIGHT_BACK)) == near(
        (0.05, 0.05, 0)
    )


def test_what_gets_through_is_charged_to_the_outfielders_on_the_pitch_who_look_after_that_place():
    down_their_right = (PASSER, "pass", {"end_x": 100.0, "end_y": 5.0})
    rated = Rated([down_their_right, (STRIKER, "pass")], [0.02, 0.12])
    assert rated(LEFT_BACK) < -0.07 < rated(RIGHT_BACK) < 0
    assert rated(KEEPER) == rated(SUBSTITUTE) == 0
    assert rated.teams == near([0.1, -0.1])


def test_a_keeper_earns_a_claim_but_not_a_ball_that_runs_through():
    def keeper(mark):
        steps = [(PASSER, "pass", FAILS), (KEEPER, "claim", {"keeper_action": mark}), (KEEPER, "pass")]
        return Rated(steps, [0.04, 0.0])(KEEPER, "goalkeeping")

    assert (keeper("high_claim"), keeper(None)) == near((0.04, 0))


@pytest.mark.parametrize("order", [1, -1])
def test_a_penalty_is_earned_by_winning_it_and_the_teams_share_much_of_it(order):
    foul = [(STRIKER, "foul_won"), (LEFT_BACK, "foul", FAILS)][::order]
    penalty = (PASSER, "shot", {"restart": "penalty", "success": True})
    rated = Rated([(STRIKER, "carry"), *foul, penalty, KICK_OFF], [0.06, 0.06, 0.8, 0.0], xg=0.76)
    assert rated.actions == near([0, *[0.7, -0.7][::order], 0, 0])
    assert rated(PASSER, "shooting") == near(0)
    assert 0.3 < rated(STRIKER, "carrying") < 0.7
    assert -0.7 < rated(LEFT_BACK, "defending") < -0.3
    assert rated.teams == near([0.7, -0.7])


def test_an_own_goal_costs_its_scorer_a_chance_and_is_no_stop():
    rated = Rated([(PASSER, "pass", FAILS), (LEFT_BACK, "own_goal", FAILS), KICK_OFF], [0.4, 0.0])
    assert (rated(LEFT_BACK), rated.teams[0]) == near((-0.3, 0.3))


def test_the_half_time_whistle_is_nobodys_doing():
    rated = Rated([(PASSER, "pass"), (FORWARD, "pass", {"period": 2})], [0.1, 0.01])
    assert rated.actions == [0, 0]


def test_a_red_card_costs_by_the_time_left_and_is_made_up_to_the_others():
    early, late = (Rated([(PASSER, "pass")], [0.01], sent_off_at=second) for second in (600, 5040))
    assert (early(LEFT_BACK), late(LEFT_BACK)) == near((-0.3, -1.25 * 6 / 90))
    assert early(RIGHT_BACK) > early(SUBSTITUTE) > 0 == early(KEEPER)
    assert early.teams == near([0, 0])


def test_an_unnamed_players_action_still_counts_for_the_players_and_the_team():
    rated = Rated([(PASSER, "carry", {"player_id": None}), (STRIKER, "pass")], [0.02, 0.12])
    assert rated(PASSER, "carrying") + rated(STRIKER, "carrying") == near(0.1) == rated.teams[0]


def test_random_play_adds_up_and_no_loss_of_the_ball_gains():
    luck = np.random.default_rng(0)
    kinds = [
        *["pass"] * 6,
        *("carry", "take_on", "shot", "own_goal", "clearance", "interception", "block", "tackle", "recovery"),
        *("touch", "dispossessed", "foul", "foul_won", "save", "claim"),
    ]
    steps = [
        (
            int(luck.choice(list(LINE_UPS))),
            str(luck.choice(kinds)),
            {"success": luck.random() < 0.6, "start_x": luck.uniform(0, 105), "start_y": luck.uniform(0, 68)}
            | {
                "restart": [None, "free_kick", "penalty", "kick_off"][
                    luck.choice(4, p=[0.85, 0.05, 0.05, 0.05])
                ]
            },
        )
        for _ in range(2000)
    ]
    count = with_states(move(*steps))["is_state"].sum()
    rated = Rated(steps, luck.uniform(-0.1, 0.5, count))
    assert rated.teams[0] == near(-rated.teams[1])
    for (_, kind, how), worth in zip(steps, rated.actions, strict=True):
        if kind == "dispossessed" or (kind in ("pass", "take_on", "touch") and not how["success"]):
            assert worth <= 1e-9
    assert rated.players.group_by("team_id").agg(pl.col("goals_added").sum()).sort("team_id")[
        "goals_added"
    ].to_list() == near(rated.teams)
    assert rated.players.select(PARTS).sum_horizontal().to_list() == near(
        rated.players["goals_added"].to_list()
    )


def test_a_keeper_with_no_listed_position_is_still_no_part_of_the_defence():
    steps = [
        GOAL_KICK,
        (KEEPER, "claim"),
        (PASSER, "pass", {"end_x": 100.0, "end_y": 34.0}),
        (STRIKER, "pass"),
    ]
    rated = Rated(steps, [0.0, 0.0, 0.1], has_positions=False)
    assert rated(KEEPER, "defending") == 0 > rated(LEFT_BACK, "defending")


def test_a_match_in_which_no_one_has_the_ball_is_worth_nothing():
    rated = Rated([(LEFT_BACK, "tackle")], [])
    assert rated.actions == [0]
    assert rated.teams == [0, 0]


@pytest.mark.parametrize("listed", [[PASSER, STRIKER], [PASSER, KEEPER], []])
def test_a_team_has_its_total_however_few_of_its_players_are_known(listed):
    rated = Rated([(PASSER, "pass"), (STRIKER, "pass")], [0.02, 0.12], listed=listed)
    assert rated.teams == near([0.1, -0.1])
    assert rated.players["goals_added"].sum() == near(0.1 * (PASSER in listed) - 0.1 * (KEEPER in listed))
