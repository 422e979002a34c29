import polars as pl
import pytest

from tests.played import premier_league, simulated
from xt_assets.stages.roles.roles import READS, places, roles
from xt_assets.stages.roles.scores import CHOSEN_ON, compare, score
from xt_resources.competitions import Partition
from xt_resources.frames import conform
from xt_resources.tables.matches import PITCH_WIDTH
from xt_resources.tables.roles import PLAYER_ROLES

WIDE = "attacking midfielder or winger"
FOUR_POSITIONS = {"centre-back": "defender", "full-back": "defender", WIDE: "midfielder"}


def found(appearances, actions):
    return conform(PLAYER_ROLES, roles(appearances, places(appearances, actions.select(READS))))


def hidden(appearances, position=None):
    position = pl.lit(None, pl.String) if position is None else position
    return appearances.with_columns(position=position, side=pl.lit(None, pl.String))


def one_player(*played, height=0.0, width=0.0, actions=500):
    """The role from appearances of `(position, side, started)`, and where the player acts."""
    appearances = pl.DataFrame(
        played, {"position": pl.String, "side": pl.String, "started": pl.Boolean}, orient="row"
    ).with_columns(match_id=pl.int_range(pl.len()), team_id=1, player_id=1, minutes=90.0)
    acting = {"actions": actions, "height": height, "width": width, "involvement": 0.7, "is_on_left": True}
    row = roles(appearances, pl.DataFrame([acting | {"player_id": 1}]))
    return row.select("role", "role_side", "role_from").row(0)


def test_a_wingers_starts_on_both_flanks_count_together():
    starts = [(WIDE, "right", True)] * 2 + [(WIDE, "left", True)] + [("forward", "centre", True)] * 2
    assert one_player(*starts, ("forward", "centre", False)) == (
        "winger",
        "right",
        "line-ups",
    )


@pytest.mark.parametrize(("height", "role"), [(-1.0, "holding midfielder"), (11.0, "central midfielder")])
def test_height_alone_splits_the_line_ups_midfielders(height, role):
    assert one_player(("midfielder", "centre", True), height=height) == (role, "centre", "line-ups")


def test_a_substitute_takes_the_role_of_the_player_replaced_until_seen_enough():
    on = ("centre-back", "centre", False)
    assert one_player(on, height=18.0, actions=10) == ("centre-back", "centre", "line-ups")
    assert one_player(on, height=18.0, actions=200) == ("centre-forward", "centre", "learnt")


def test_a_few_actions_do_not_overrule_a_broad_position():
    assert one_player(("defender", None, False), height=18.0, actions=5) == (
        "centre-back",
        "centre",
        "learnt",
    )
    assert one_player(("midfielder", None, True), width=24.0) == ("full-back", "left", "learnt")


def beside_centre_backs(*played):
    """Give the row of a player whose starts are `(position, side, the number of centre-backs)`."""
    rows = [
        (match_id, player_id, *place)
        for match_id, (position, side, backs) in enumerate(played)
        for player_id, place in enumerate([(position, side), *[("centre-back", "centre")] * backs])
    ]
    appearances = pl.DataFrame(rows, ["match_id", "player_id", "position", "side"], orient="row")
    appearances = appearances.with_columns(team_id=1, started=True, minutes=95.0)
    acting = places(appearances, simulated().actions.select(READS).clear())
    return roles(appearances, acting).filter(player_id=0).row(0, named=True)


@pytest.mark.parametrize(("backs", "role"), [(2, "full-back"), (3, "wing-back")])
def test_a_full_back_beside_three_centre_backs_is_a_wing_back(backs, role):
    assert beside_centre_backs(("full-back", "left", backs))["roles_played"] == [role, f"left {role}"]


@pytest.mark.parametrize(
    ("at_wing_back", "on_the_wing", "is_listed"), [(25, 5, True), (25, 4, False), (3, 2, True), (2, 1, False)]
)
def test_a_wing_back_is_also_a_winger_after_enough_starts_there(at_wing_back, on_the_wing, is_listed):
    row = beside_centre_backs(*[("full-back", "left", 3)] * at_wing_back, *[(WIDE, "right", 3)] * on_the_wing)
    others = ["winger", "right winger"] if is_listed else []
    assert (row["role"], row["roles_played"]) == ("wing-back", ["wing-back", "left wing-back", *others])


def test_everyone_who_appeared_has_a_role_even_with_no_position_or_action():
    _, appearances, actions = simulated()
    everyone = found(hidden(appearances), actions.clear())
    assert set(everyone["player_id"]) == set(appearances["player_id"])
    assert everyone["minutes"].sum() == pytest.approx(appearances["minutes"].sum())


def test_switching_flanks_at_half_time_changes_no_role():
    _, appearances, actions = simulated()
    mirrored = pl.when(period=2).then(PITCH_WIDTH - pl.col("start_y")).otherwise("start_y")
    before = found(hidden(appearances), actions)
    after = found(hidden(appearances), actions.with_columns(start_y=mirrored))
    assert {"winger", "full-back"} <= set(before["role"])
    assert after["role"].equals(before["role"])


def test_four_regulars_in_five_get_the_line_ups_role_on_a_season_that_did_not_choose_the_rule(real_data):
    assert Partition("premier-league", "2022-23") not in CHOSEN_ON
    _, appearances, actions = premier_league(real_data)
    scored = score("premier-league", compare(appearances, places(appearances, actions.select(READS))))
    assert scored["n"] > 300
    assert scored["high"] > scored["value"] > scored["low"] > 0.8


def test_wide_players_and_their_flanks_are_found_from_four_positions(real_data):
    _, appearances, actions = premier_league(real_data)
    broad = hidden(appearances, pl.col("position").replace(FOUR_POSITIONS))
    both = found(appearances, actions).join(found(broad, actions), on="player_id", suffix="_learnt")
    regulars = both.filter(pl.col("minutes") > 900)
    for role in ("winger", "full-back", "centre-back"):
        known = regulars.filter(role=role)
        assert (known["role_learnt"] == role).mean() > 0.85
        assert (known["role_side_learnt"] == known["role_side"]).mean() > 0.75
    middle = regulars.filter(pl.col("role").is_in(["holding midfielder", "central midfielder"]))
    assert (middle["role_learnt"] == "winger").mean() < 0.25
