import numpy as np
import polars as pl
import pytest

from tests.played import beside_understat, move, own_xg, premier_league, recorded_xg, simulated, whoscored
from xt_assets.stages.chains.chains import possession_chains
from xt_assets.stages.chains.credit import chain_credit, chain_ratings
from xt_resources.frames import conform, empty
from xt_resources.tables.chains import POSSESSION_CHAINS
from xt_resources.tables.threat import ACTION_VALUES

FAILS = {"success": False}


def shot(player, xg=0.3, **more):
    return (player, "shot", {"recorded_xg": xg, **more})


def credit(*steps):
    actions = move(*steps)
    rows = chain_credit(actions, recorded_xg(actions)).select("player_id", "xg_chain", "xg_buildup").rows()
    return {player: (round(chain, 9), round(buildup, 9)) for player, chain, buildup in rows}


def chains(*steps):
    actions = move(*steps)
    return possession_chains(actions, recorded_xg(actions), empty(ACTION_VALUES))


def test_everyone_gets_the_xg_once_and_buildup_leaves_out_the_finish():
    assert credit(
        (1, "pass"), (2, "pass"), (1, "pass"), (3, "carry"), (3, "pass"), (4, "take_on"), shot(4)
    ) == {
        1: (0.3, 0.3),
        2: (0.3, 0.3),
        3: (0.3, 0),
        4: (0.3, 0),
    }


def test_a_shooter_who_also_took_part_earlier_keeps_the_buildup():
    assert credit((1, "pass"), (2, "pass"), shot(1)) == {1: (0.3, 0.3), 2: (0.3, 0)}


def test_several_shots_combine():
    assert credit((1, "pass"), shot(2, 0.5), (20, "save"), shot(3, 0.4)) == dict.fromkeys((1, 2, 3), (0.7, 0))


@pytest.mark.parametrize("kind", ["touch", "block"])
def test_a_deflection_does_not_end_the_possession(kind):
    assert set(credit((1, "pass"), (2, "pass", FAILS), (20, kind), (3, "recovery"), shot(3))) == {1, 2, 3}


@pytest.mark.parametrize("kind", ["clearance", "interception", "recovery"])
def test_an_opponent_who_plays_the_ball_does(kind):
    assert set(credit((1, "pass"), (2, "pass", FAILS), (20, kind), (3, "recovery"), shot(3))) == {3}


@pytest.mark.parametrize(
    ("between", "is_one_attack"),
    [
        ([(20, "clearance")], True),
        ([(20, "recovery"), (20, "dispossessed", FAILS)], True),
        ([(20, "clearance"), (2, "pass", FAILS), (21, "clearance")], True),
        ([(20, "recovery"), (20, "pass"), (21, "dispossessed", FAILS)], False),
        ([(20, "clearance"), (2, "pass", {"restart": "throw_in"})], False),
        ([(20, "recovery"), *[(20, "carry")] * 6], False),
    ],
)
def test_an_attack_goes_on_if_the_ball_is_won_straight_back(between, is_one_attack):
    last = chains((1, "pass"), (2, "pass", FAILS), *between, (3, "recovery"), shot(3)).row(-1, named=True)
    assert last["possession_no"] > 1
    assert last["attack_from"] == (1 if is_one_attack else last["possession_no"])


def test_a_goal_ends_the_possession_though_the_kick_off_is_missing():
    goal = shot(2, success=True)
    assert credit((1, "pass"), goal, (3, "pass"), (4, "pass")) == {1: (0.3, 0), 2: (0.3, 0)}


def test_set_pieces_earn_nothing_but_a_move_from_a_throw_in_does():
    corner = (1, "pass", {"restart": "corner"})
    assert credit(corner, shot(2)) == credit(corner, (20, "clearance"), shot(2)) == {}
    assert credit(shot(2, restart="penalty")) == {}
    assert set(credit((1, "pass", {"restart": "throw_in"}), (2, "pass"), shot(3))) == {1, 2, 3}


def test_how_chains_begin_and_end():
    table = chains(
        (1, "pass", {"restart": "kick_off"}),
        (2, "pass", FAILS),
        (20, "interception"),
        (20, "foul_won"),
        (21, "pass", {"restart": "free_kick", **FAILS}),
        (3, "pass", {"restart": "throw_in"}),
        shot(4),
        (22, "claim"),
        (22, "pass", {"is_offside": True, **FAILS}),
        (5, "pass", {"restart": "free_kick"}),
        shot(4, success=True),
        (23, "pass", {"restart": "kick_off"}),
    )
    assert table.select("team_id", "began_with", "ended_with", "player_ids").rows() == [
        (1, "kick_off", "lost", [1, 2]),
        (2, "interception", "foul_won", [20]),
        (2, "free_kick", "out_of_play", [21]),
        (1, "throw_in", "shot", [3, 4]),
        (2, "claim", "offside", [22]),
        (1, "free_kick", "goal", [5, 4]),
        (2, "kick_off", "period_end", [23]),
    ]


def test_a_chains_xt_is_the_signed_sum_of_its_teams_actions():
    actions = move((1, "pass"), (20, "touch"), (2, "pass"), shot(3))
    values = pl.DataFrame({"match_id": 1, "action_no": [1, 2, 3], "xt": [0.05, 0.5, -0.02]})
    assert possession_chains(actions, recorded_xg(actions), values)["xt"].item() == pytest.approx(0.03)


def test_missing_models_give_nulls_not_zeros():
    assert chains((1, "pass"), (2, "shot")).select("xg", "open_play_xg", "xt").rows() == [(None, None, None)]
    _, appearances, actions = simulated()
    assert chain_ratings(actions, recorded_xg(actions), appearances) is None


def test_the_table_of_chains_gives_the_ratings():
    _, appearances, actions = simulated()
    values = own_xg(actions)
    table = conform(POSSESSION_CHAINS, possession_chains(actions, values, empty(ACTION_VALUES)))
    by_match, players = chain_ratings(actions, values, appearances)
    assert players["xg_chain"].sum() == pytest.approx(
        (table["open_play_xg"] * table["player_ids"].list.len()).sum()
    )
    assert (by_match["xg_buildup"] <= by_match["xg_chain"] + 1e-12).all()
    assert table["shots"].sum() == values.height
    assert (table["ended_with"] == "goal").sum() == actions.filter("success", type="shot").height
    assert (table["open_play_xg"] <= table["xg"] + 1e-12).all()


def test_the_winning_move_of_the_clasico(real_data):
    _, appearances, actions = whoscored(real_data / "whoscored/la-liga/2023-24")
    winner = actions.filter("success", type="shot")[-1]
    values = actions.filter(type="shot").select("match_id", "action_no", xg=0.4)
    shares = chain_credit(actions, values).filter(possession_no=winner["possession_no"].item())
    buildup = dict(shares.join(appearances, on="player_id").select("player", "xg_buildup").rows())
    assert shares["xg_chain"].to_list() == pytest.approx([0.4] * 9)
    assert buildup["Jude Bellingham"] == 0
    assert buildup["Luka Modric"] == pytest.approx(0.4)


def test_chains_agree_with_understat(real_data):
    _, appearances, actions = premier_league(real_data)
    both = beside_understat(real_data, chain_ratings(actions, own_xg(actions), appearances)[1], appearances)
    assert np.corrcoef(both["xg_chain"], both["xGChain"])[0, 1] >= 0.97
    assert np.corrcoef(both["xg_buildup"], both["xGBuildup"])[0, 1] >= 0.95
