"""What a state's value may know, and what it is learnt from."""

from functools import cache
from itertools import islice

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.played import move, own_xg, simulated
from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.goals_added.model import GOALS, examples, fit_state_values, value_states, what_follows
from xt_assets.stages.goals_added.states import describe_states, with_states
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.learning.model import load, store
from xt_resources.frames import conform
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.tables.matches import EVENTS


@cache
def learnt_from():
    actions = simulated().actions
    valued = actions.join(own_xg(actions), on=["match_id", "action_no"], how="left", maintain_order="left")
    return examples(with_states(valued))


@cache
def fitted():
    return load(store(fit_state_values(learnt_from())))


def valued_states(actions):
    actions = with_states(actions)
    rows = np.flatnonzero(actions["is_state"])
    described = describe_states(actions, rows)
    return (
        actions[rows]
        .hstack(described.select(pl.all().name.prefix("knows_")))
        .with_columns(value=value_states(fitted(), described))
    )


@pytest.mark.slow
def test_changing_later_events_never_changes_a_states_value():
    """From events, so that carries, possessions and take-ons' ends are worked out anew with the other future."""
    [match] = islice(simulate_season("league", "2020-21", teams=4), 1)
    cleaned = clean(read_matches([(match.id, match.json)]))
    events = conform(EVENTS, cleaned.events).filter(period=1)
    luck, pasts, futures = np.random.default_rng(0), [], []
    acts = np.flatnonzero(events["type"].is_in(["pass", "take_on", "shot"]))
    for number, at in enumerate(luck.choice(acts[acts > 20], 150, replace=False).tolist()):
        # The very next action changes too, in all but who has the ball, where, and whether it is a restart.
        other = events[int(luck.choice(acts))]
        kept = events[at].select("event_no", "team_id", "start_x", "start_y", "restart")
        following = other.with_columns(kept)
        future = pl.concat([following, events.slice(int(luck.integers(events.height - 20)), 10)])
        future = future.with_columns(
            event_no=kept["event_no"][0] + pl.int_range(pl.len(), dtype=pl.Int32),
            seconds=events["seconds"][at - 1] + pl.Series(luck.uniform(0, 8, future.height).cumsum()),
        )
        ids = {"match_id": pl.lit(number, pl.Int64), "cut": kept["event_no"][0]}
        pasts.append(events[at - 20 : at + 10].with_columns(**ids))
        futures.append(pl.concat([events[at - 20 : at], future]).with_columns(**ids))
    matches = pl.concat(cleaned.matches.with_columns(match_id=pl.lit(each, pl.Int64)) for each in range(150))

    def up_to_the_cut(windows):
        events = pl.concat(windows)
        states = valued_states(build_actions(events.drop("cut"), matches))
        cuts = events.select("match_id", "cut").unique()
        return states.join(cuts, on="match_id", maintain_order="left").filter(
            pl.col("event_no") <= pl.col("cut")
        )

    # A carry into the changed action may come or go, and then there is no such state to compare.
    is_last_carry = pl.col("is_recovered") & (pl.col("event_no") == pl.col("cut"))
    real, changed = up_to_the_cut(pasts), up_to_the_cut(futures)
    assert (
        real.filter(is_last_carry)["match_id"].to_list()
        != changed.filter(is_last_carry)["match_id"].to_list()
    )
    real, changed = (each.filter(~is_last_carry) for each in (real, changed))
    assert real.height > 2000
    assert (real["type"] != changed["type"]).any()
    known = ("match_id", "event_no", "^knows_.*$", "value")
    assert_frame_equal(real.select(known), changed.select(known), check_exact=True)


def test_a_state_is_the_same_whether_or_not_a_carry_or_a_foul_follows():
    arrives = (1, "pass", {"start_x": 60.0, "end_x": 80.0, "end_y": 30.0})
    futures = [[(2, "shot")], [(2, "carry"), (2, "pass")], [(20, "foul"), (2, "foul_won")]]
    assert len({valued_states(move(arrives, *future))["value"][1] for future in futures}) == 1


def test_a_loose_ball_is_no_state():
    actions = move(
        (1, "pass"),
        (2, "clearance"),
        (20, "touch", {"success": False}),
        (21, "clearance"),
        (3, "recovery"),
        (3, "foul_won"),
    )
    assert with_states(actions)["is_state"].to_list() == [True, True, False, False, False, True]


def test_what_follows_fades_and_stops_at_a_goal_or_the_whistle():
    home = {"is_home": True}
    actions = move(
        (1, "pass", home | {"seconds": 0.0}),
        (20, "pass", {"seconds": 30.0}),
        (1, "shot", home | {"seconds": 60.0, "success": True}),
        (20, "pass", {"seconds": 90.0}),
        (20, "own_goal", {"seconds": 120.0}),
        (20, "pass", {"seconds": 150.0}),
        (20, "shot", {"seconds": 1.0, "period": 2, "success": True}),
    )
    followed = what_follows(with_states(actions), GOALS)
    assert (followed["scored"] - followed["conceded"]).to_list() == pytest.approx(
        [0.25, -0.5, 1, -0.5, -1, 0, 1]
    )


def test_the_ball_is_worth_more_nearer_goal_and_most_on_the_spot():
    places = [(1, "pass", {"start_x": x, "end_x": x, "end_y": 30.0}) for x in (10.0, 60.0, 85.0, 97.0)]
    values = [valued_states(move(each, each))["value"][1] for each in places]
    assert values == sorted(values)
    assert valued_states(move((1, "shot", {"restart": "penalty"})))["value"][0] == pytest.approx(
        0.77, abs=0.05
    )


def test_too_few_states_fit_nothing():
    assert fit_state_values(learnt_from().head(500)) == fit_state_values(pl.DataFrame()) == {}
