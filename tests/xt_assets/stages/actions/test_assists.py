import json

import polars as pl

from tests.open_data import (
    import_into,
    make_home,
    save,
    statsbomb_event,
    statsbomb_events,
    statsbomb_files,
    wyscout_event,
    wyscout_events,
    wyscout_files,
)
from tests.played import move, played, premier_league
from xt_assets.stages.actions.assists import with_assisters
from xt_assets.stages.shots.ratings import shot_ratings
from xt_resources.sources.contract import get_source
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches


def assisters(actions):
    return actions.filter(type="shot")["assister_id"].to_list()


def open_data(tmp_path, source, files):
    home = make_home(tmp_path)
    import_into(home, source, save(tmp_path / "in", files))
    return played(get_source(source).read(home, home.raw(source).partitions()[0])).actions


def test_where_the_provider_says_nothing_the_passer_assists_but_not_a_rebound():
    actions = move(
        (1, "pass"), (2, "carry"), (2, "shot"), (20, "save"), (2, "shot"), (20, "save"), (3, "shot")
    )
    assert assisters(with_assisters(actions.with_columns(is_unassisted=False))) == [1, None, None]


def test_optas_related_player_has_the_assist_and_the_xa():
    match = json.loads(simulate_season("a", "2022-23", teams=2)[0].json)
    shots = [each for each in match["events"] if each.get("isShot") and not each.get("isOwnGoal")]
    side = match["home" if shots[0]["teamId"] == match["home"]["teamId"] else "away"]
    keeper = next(each["playerId"] for each in side["players"] if each["position"] == "GK")
    shots[0]["relatedPlayerId"] = keeper

    matches, appearances, actions = played(read_matches([(1, json.dumps(match).encode())]))

    assert assisters(actions) == [keeper] + [None] * (len(shots) - 1)
    xg = actions.filter(type="shot").select("match_id", "action_no", xg=0.25)
    players = shot_ratings(actions, xg, matches, appearances)[1].filter(pl.col("xa") > 0)
    assert players.select("player_id", "xa").rows() == [(keeper, 0.25)]


def test_wyscouts_tag_assists_one_goal_through_a_deflection(tmp_path):
    play = [
        wyscout_event(10, 107, 80, [301, 1802]),
        wyscout_event(11, 203, 72, [1401]),
        wyscout_event(12, 109, 100, [101], (95, 50)),
        wyscout_event(30, 108, 85, [1801]),
        wyscout_event(32, 109, 100, [101], (95, 50)),
        wyscout_event(90, 106, 85, [1801]),
        wyscout_event(92, 109, 100, [1802], (95, 50)),
    ]
    actions = open_data(tmp_path, "wyscout", wyscout_files(wyscout_events(play=play)))
    assert assisters(actions) == [107, None, 106]


def test_statsbombs_key_pass_assists_through_a_block(tmp_path):
    play = [
        statsbomb_event(10, 107, "Pass", end_location=[110, 40]) | {"id": "key"},
        statsbomb_event(11, 203, "Clearance"),
        statsbomb_event(12, 109, "Shot", (110, 40), outcome="Goal")
        | {"shot": {"key_pass_id": "key", "outcome": {"name": "Goal"}}},
        statsbomb_event(90, 106, "Pass", end_location=[110, 40]),
        statsbomb_event(92, 109, "Shot", (110, 40), outcome="Saved"),
    ]
    actions = open_data(tmp_path, "statsbomb", statsbomb_files({1: statsbomb_events(play)}, 1))
    assert assisters(actions) == [107, None]


def test_all_of_optas_assists_in_a_real_season(real_data):
    goals = premier_league(real_data).actions.filter(type="shot", success=True)
    assert goals["assister_id"].count() == 727
