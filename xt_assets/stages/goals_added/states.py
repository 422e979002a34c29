"""A state is a moment when a team has the ball and is about to act. This says what is known of one.

Of the action that follows, only its team, its place and whether it is a restart are read. The past is read
from recorded actions alone: a recovered carry, its clock, and the end of a take-on all rest on what came next.
"""

import numpy as np
import polars as pl

from xt_assets.stages.actions.carries import SHORTEST_CARRY
from xt_assets.stages.actions.possessions import IS_RESTART, SUCCESS, TEAM, TYPE, changed
from xt_resources.goals import IS_GOAL
from xt_resources.tables.matches import ACTION_TYPES, PITCH_LENGTH, PITCH_WIDTH, RESTARTS

READS = (
    *("match_id", "action_no", "period", "seconds", "team_id", "is_home", "type", "success", "restart"),
    *("start_x", "start_y", "end_x", "end_y", "body_part", "is_cross", "is_long_ball", "is_through_ball"),
)
LOOKS_BACK = 3

_ON_THE_BALL = ["pass", "carry", "take_on", "dispossessed"]
_LEAVES_THE_BALL = ["pass", "carry", "take_on", "recovery", "interception", "claim"]


def with_states(actions: pl.DataFrame) -> pl.DataFrame:
    """Marks the actions that are taken from a state, and numbers the spells of play between stoppages."""
    # These may be the first that a player sees of a loose ball, so they count only if the team already had it.
    may_be_loose = TYPE.is_in(["clearance", "foul_won"]) | ((TYPE == "touch") & ~SUCCESS)
    left_with = pl.when(TYPE != "foul").then(
        pl.when(SUCCESS, TYPE.is_in(_LEAVES_THE_BALL)).then(TEAM).otherwise(-1)
    )
    had_ball = (left_with.forward_fill().shift() == TEAM) & ~changed("match_id", "period")
    is_placed = pl.col("start_x").is_not_null() & pl.col("start_y").is_not_null()
    is_state = (TYPE == "shot") | (is_placed & (TYPE.is_in(_ON_THE_BALL) | (may_be_loose & had_ball)))
    return actions.cast({"type": pl.Enum(ACTION_TYPES), "restart": pl.Enum(RESTARTS)}).with_columns(
        is_state=is_state.fill_null(False),
        half_no=changed("match_id", "period").cum_sum(),
        spell_no=(IS_RESTART | changed("match_id", "period") | IS_GOAL.shift(fill_value=False)).cum_sum(),
    )


def _place(x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
    depth, width = np.maximum(PITCH_LENGTH - x, 0.5), np.abs(y)
    distance = np.sqrt(depth**2 + width**2)
    return {
        "depth": depth / 30,
        "width": width / 20,
        "distance": distance / 30,
        "log_distance": np.log(distance + 2),
        "squareness": depth / distance,
        "near_goal": np.exp(-distance / 12),
        "near_own_goal": np.exp(-np.sqrt(x**2 + width**2) / 15),
    }


LOCATION = list(_place(np.zeros(1), np.zeros(1)))
RESTART = ["throw_in", "goal_kick", "free_kick", "corner"]
# The part of the context that is never unknown, so that a regression can use it.
LEAD_UP = [
    *("after_cross", "after_long_ball", "after_through_ball", "after_set_piece", "after_beat_opponent"),
    *("after_opponent", "rebound", "run", "gained", "speed"),
]


def _past(actions: pl.DataFrame) -> pl.DataFrame:
    """What each action tells the states after it. `y` is measured from the middle of the pitch."""
    is_played = TYPE.is_in(["pass", "clearance"])
    return actions.select(
        "spell_no",
        "is_home",
        pl.col("seconds").cast(pl.Float32),
        x=pl.col("start_x").cast(pl.Float32),
        y=(pl.col("start_y") - PITCH_WIDTH / 2).cast(pl.Float32),
        ball_x=pl.when(is_played).then("end_x").otherwise("start_x").cast(pl.Float32),
        ball_y=(pl.when(is_played).then("end_y").otherwise("start_y") - PITCH_WIDTH / 2).cast(pl.Float32),
        kind=(2 * TYPE.to_physical() + SUCCESS + 1).cast(pl.Float32),
        passed=(TYPE == "pass") & SUCCESS,
        beat_opponent=(TYPE == "take_on") & SUCCESS,
        shot=TYPE.is_in(["shot", "save"]),
        cross="is_cross",
        long_ball="is_long_ball",
        through_ball="is_through_ball",
        header=pl.col("body_part").eq_missing("head"),
        set_piece=pl.col("restart").is_in(["corner", "free_kick", "throw_in"]).fill_null(False),
    )


def _scaled(values: np.ndarray, unit: float) -> np.ndarray:
    return np.nan_to_num(values / unit).clip(-1, 2)


def describe_states(actions: pl.DataFrame, rows: np.ndarray) -> pl.DataFrame:
    """A row for each of those rows of `with_states`. What is unknown is NaN."""
    past = {column.name: column.to_numpy() for column in _past(actions)}
    # Only a shot can lack a place, and it is taken to be from a typical one.
    x, y = np.nan_to_num(past["x"][rows], nan=PITCH_LENGTH - 15), np.nan_to_num(past["y"][rows], nan=7)
    spell, is_home = past["spell_no"][rows], past["is_home"][rows]
    # A foul may be listed before the foul won, which it would give away.
    is_told = actions.select(~TYPE.is_in(["carry", "foul"])).to_series().to_numpy()
    told, told_before = np.append(np.flatnonzero(is_told), 0), (np.cumsum(is_told) - is_told)[rows]

    context: dict[str, np.ndarray] = {}
    places, clocks = [], []
    through = set_piece = rebound = np.zeros(len(rows), bool)
    for back in range(1, LOOKS_BACK + 1):
        at = told[np.maximum(told_before - back, 0)]
        is_known = (told_before >= back) & (past["spell_no"][at] == spell)
        is_ours = is_known & (past["is_home"][at] == is_home)
        # 1 for our action and -1 for theirs, which turns the pitch round.
        way = np.where(is_known, 2 * is_ours.astype(np.float32) - 1, np.float32(np.nan))
        middle = np.float32(PITCH_LENGTH / 2)
        places.append(middle + way * (past["x"][at] - middle))
        clocks.append(past["seconds"][at] * np.abs(way))
        context[f"kind_{back}"] = way * past["kind"][at]
        context[f"gained_{back}"] = x - places[-1]
        set_piece = set_piece | (is_ours & past["set_piece"][at])
        if back < LOOKS_BACK:
            through = through | (is_ours & past["through_ball"][at] & past["passed"][at])
            rebound = rebound | (is_known & past["shot"][at])
        if back == 1:
            flags = ("beat_opponent", "cross", "long_ball", "header")
            context |= {f"after_{name}": is_ours & past[name][at] for name in flags}
            context["after_opponent"] = is_known & ~is_ours
            context["across"] = np.abs(y - way * past["y"][at])
            ahead = x - middle - way * (past["ball_x"][at] - middle)
            run = np.sqrt(ahead**2 + (y - way * past["ball_y"][at]) ** 2)
            # Less than a carry is a provider's way of placing the next action, and would tell its type.
            has_run = run >= SHORTEST_CARRY
            context |= {"run": _scaled(run * has_run, 10), "run_ahead": ahead * has_run}
    # The clock stops at the last action, since a provider times the next one by how it turned out.
    context["last_seconds"], context["all_seconds"] = clocks[0] - clocks[1], clocks[0] - clocks[-1]
    context["speed"] = _scaled((places[0] - places[-1]) / (np.maximum(context["all_seconds"], 0) + 1), 8)
    context["gained"] = _scaled(context.pop(f"gained_{LOOKS_BACK}"), 30)
    context |= {"after_through_ball": through, "after_set_piece": set_piece, "rebound": rebound}
    restart = actions["restart"].gather(rows)
    restarts = {name: restart.eq_missing(name) for name in (*RESTART, "penalty")}
    return pl.DataFrame(_place(x, y) | restarts | context)
