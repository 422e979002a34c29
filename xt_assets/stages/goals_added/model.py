"""The value of a state: the xG that the team goes on to create, less the xG that it concedes, fading with time."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from xt_assets.stages.actions.possessions import TYPE
from xt_assets.stages.goals_added.states import LEAD_UP, LOCATION, RESTART, describe_states
from xt_assets.stages.learning.model import Model, base_rate, boost, fit_logistic
from xt_assets.stages.learning.samples import lots
from xt_resources.goals import IS_GOAL
from xt_resources.tables.matches import PITCH_LENGTH

HALF_LIFE = 30.0  # Seconds.
# An own goal is luck, as finishing is, so it counts as the chance that the average goal comes from.
OWN_GOAL = 0.3
MOST_MATCHES, MOST_STATES = 800, 300_000
# About five matches' worth.
FEWEST_STATES = 1_500
_MOST_FOR_REGRESSION = 100_000

XG = pl.when(TYPE == "own_goal").then(OWN_GOAL).otherwise(pl.col("xg").fill_null(0))
GOALS = IS_GOAL.cast(pl.Float64)
_NOT_INPUTS = ("match_id", "action_no", "penalty", "scored", "conceded")
# Other inputs say the same.
_NO_USE_TO_TREES = (
    "log_distance",
    "near_goal",
    "near_own_goal",
    "goal_kick",
    "corner",
    "after_beat_opponent",
    "after_opponent",
)


def what_follows(actions: pl.DataFrame, amount: pl.Expr) -> pl.DataFrame:
    """For each action, the faded `amount` that its team `scored` and `conceded` until a goal or the period's end."""
    fade = 0.5 ** (pl.col("seconds") / HALF_LIFE)
    for_home = pl.col("is_home") ^ (TYPE == "own_goal")
    stretch = pl.col("half_no") + IS_GOAL.shift(fill_value=False).cum_sum()
    home, away = (
        (amount * fade * side).cum_sum(reverse=True).over("stretch") / fade for side in (for_home, ~for_home)
    )
    return (
        actions.with_columns(stretch=stretch)
        .select("is_home", home=home, away=away)
        .select(
            scored=pl.when("is_home").then("home").otherwise("away"),
            conceded=pl.when("is_home").then("away").otherwise("home"),
        )
    )


def examples(actions: pl.DataFrame) -> pl.DataFrame:
    """States to learn from, with the xG that followed. `actions` are from `with_states`, with `xg`.

    Values vary most near goal, so all the states there are kept, and few elsewhere. That biases nothing,
    because the model knows the place.
    """
    depth = PITCH_LENGTH - actions["start_x"].fill_null(PITCH_LENGTH).to_numpy()
    kept = np.interp(depth, [18, 45], [1, 0.12])
    drawn = lots(actions["match_id"] * 10_007 + actions["action_no"], draw=3) < kept
    rows = np.flatnonzero(actions["is_state"].to_numpy() & drawn)
    followed = what_follows(actions, XG)[rows].select(pl.all().clip(0, 1))
    return pl.concat(
        [actions.select("match_id", "action_no")[rows], describe_states(actions, rows), followed],
        how="horizontal",
    )


def fit_state_values(states: pl.DataFrame, only: Sequence[str] | None = None) -> dict[str, Model]:
    """From rows of `examples`, or nothing if they are too few. A baseline is given `only` some inputs."""
    if states.height < FEWEST_STATES or not states["scored"].sum():
        return {}
    known = list(only or (name for name in states.columns if name not in _NOT_INPUTS))
    parts = {}
    if not only or "penalty" in only:
        # Fifty at the usual rate are added, as a small home has too few to speak for themselves.
        parts["penalties"] = base_rate(np.append(states.filter("penalty")["scored"].to_numpy(), [0.77] * 50))
        states = states.filter(~pl.col("penalty"))
    few = states.gather_every(1 + states.height // _MOST_FOR_REGRESSION)

    def regression(outcome: str, terms: Sequence[str]) -> Model:
        return fit_logistic(
            few[[name for name in terms if name in known]], few[outcome].to_numpy(), ridge=0.1
        )

    # The regression gives a smooth slope towards goal, so that a short pass is not valued by a tree's steps.
    start = regression("scored", [*LOCATION, *RESTART, *LEAD_UP])
    inputs = [name for name in known if name not in _NO_USE_TO_TREES]
    settings = {"max_depth": 5, "eta": 0.35, "min_child_weight": 4, "lambda": 10, "max_bin": 64}
    return parts | {
        "scored": boost(start, states, states["scored"].to_numpy(), inputs, 16, **settings),
        "conceded": regression("conceded", [*LOCATION, *RESTART, "after_opponent"]),
    }


def value_states(model: Mapping[str, Model], states: pl.DataFrame) -> np.ndarray:
    """In goals, for rows of `describe_states`."""
    values = model["scored"].predict(states) - model["conceded"].predict(states)
    if "penalties" not in model:
        return values
    return np.where(states["penalty"].to_numpy(), model["penalties"].predict(states.head(1)), values)
