import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xt_assets.stages.actions.carries import recover_carries
from xt_resources.frames import polars_schema
from xt_resources.tables.matches import EVENT_TYPES, EVENTS


def event(seconds, player, kind, x, to=None, **more):
    """Players 1 to 9 are one team, and 11 to 19 the other."""
    usual = {"match_id": 1, "period": 1, "success": True, "is_first_time": False, "start_y": 30, "end_y": 30}
    own = {"seconds": seconds, "player_id": player, "team_id": player // 10, "type": kind}
    return usual | own | {"start_x": x, "end_x": to} | more


def carries(*events):
    frame = pl.DataFrame([each | {"event_no": n} for n, each in enumerate(events)], polars_schema(EVENTS))
    return recover_carries(frame).select("player_id", "start_x", "end_x").rows()


PASS = event(0, 1, "pass", 20, 40)


@pytest.mark.parametrize(
    "ending",
    [
        [event(5, 2, "pass", 50, 60)],
        [event(5, 2, "shot", 50, body_part="foot", success=False)],
        [event(5, 2, "dispossessed", 50, success=False)],
        [event(5, 2, "touch", 50, success=False)],
        [event(5, 12, "foul", 55, success=False), event(5, 2, "foul_won", 50)],
        [event(5, 12, "challenge", 55, success=False), event(5, 2, "take_on", 50)],
    ],
)
def test_a_carry_runs_from_the_end_of_a_pass_to_the_receivers_next_action(ending):
    assert carries(PASS, *ending) == [(2, 40, 50)]


@pytest.mark.parametrize(
    "ending",
    [
        [event(5, 2, "pass", 44.9, 60)],
        [event(5, 2, "pass", 50, 60, body_part="head")],
        [event(5, 2, "shot", 50, is_first_time=True)],
        [event(1, 2, "touch", 50, success=False)],
        [event(5, 2, "pass", 50, 60, restart="free_kick")],
        [event(5, 2, "pass", 50, 60, period=2)],
        [event(5, 2, "pass", 50, 60, match_id=2)],
        [event(5, 12, "pass", 50, 60)],
        [event(3, 3, "touch", 46), event(5, 2, "shot", 55)],
        [event(1, 2, "pass", 70, 80)],
        [event(60, 2, "pass", 50, 60)],
    ],
)
def test_there_is_none_without_control_at_both_ends(ending):
    assert carries(PASS, *ending) == []


def test_winning_the_ball_starts_a_carry_for_that_player_only():
    assert carries(event(0, 2, "recovery", 30), event(3, 2, "pass", 40, 50)) == [(2, 30, 40)]
    assert carries(event(0, 2, "recovery", 30), event(3, 3, "pass", 40, 50)) == []


def test_the_run_after_a_take_on_is_left_to_the_take_on():
    assert carries(event(0, 2, "take_on", 30), event(3, 2, "pass", 40, 50)) == []


PLACES = st.integers(0, 40)


@given(
    st.lists(
        st.tuples(
            st.sampled_from([1, 2, 11]), st.sampled_from(["pass"] * 9 + [*EVENT_TYPES]), PLACES, PLACES
        ),
        min_size=1,
    )
)
def test_a_carry_is_long_enough_and_ends_where_its_player_acts(play):
    found = carries(*(event(4 * n, *each) for n, each in enumerate(play)))
    acted = {(player, x) for player, _, x, _ in play}
    assert all(abs(end - start) >= 5 and (player, end) in acted for player, start, end in found)
