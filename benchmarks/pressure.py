"""Fit and judge what rests on pressure: `python -m benchmarks.pressure HOME_WITH_FRAMES OTHER_STATSBOMB_HOME`.

The allowance for pressure is fitted on the second home, and the usual frame on two thirds of the first one's matches.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from xt_assets.stages.goals_added import model as state_model
from xt_assets.stages.goals_added import states
from xt_assets.stages.learning.model import Model, fit_logistic, sigmoid
from xt_assets.stages.learning.reference import Reference
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut
from xt_assets.stages.passing import frames
from xt_assets.stages.passing.features import PRESSURE_TERMS, describe_passes, with_geometry, without_pressure
from xt_assets.stages.passing.model import fit_xpass, value_passes, with_corrections
from xt_assets.stages.ratings.reliability import halves
from xt_resources.ratings import pressure
from xt_resources.storage.home import Home
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.counts import PLAYER_MATCH_COUNTS
from xt_resources.tables.matches import APPEARANCES, MATCHES
from xt_resources.tables.pressure import PASS_SURROUNDINGS, SURROUNDINGS
from xt_resources.tables.roles import PLAYER_ROLES
from xt_resources.tables.schema import Table


def _all(home: Home, table: Table) -> pl.DataFrame:
    columns = ["league", "season", *table.names] if table in (MATCHES, PLAYER_ROLES) else None
    return pl.concat(home.lake.read(table, each, columns) for each in home.lake.partitions(table))


def _passes(home: Home) -> pl.DataFrame:
    passes = describe_passes(_all(home, ACTIONS), _all(home, APPEARANCES))
    return passes.join(_all(home, PASS_SURROUNDINGS), on=ACTIONS.key, how="left", maintain_order="left")


def _score(name: str, passes: pl.DataFrame, chances: np.ndarray) -> None:
    completed = passes["completed"].to_numpy()
    has_frame, pressed = passes.select(frames.HAS_FRAME, pl.col("under_pressure").fill_null(False))
    aucs = (
        HeldOut(passes["match_id"].filter(among), completed[among]).auc(chances[among])[0]
        for among in (np.ones(passes.height, bool), has_frame.to_numpy())
    )
    errors = (
        100 * (completed - chances)[each.to_numpy()].mean() for each in (pressed, has_frame, ~has_frame)
    )
    words = "{}: AUC {:.3f}, of framed {:.3f}; points over: pressed {:.1f}, framed {:.1f}, unframed {:.1f}"
    print(words.format(name, *aucs, *errors))


def own_models(passes: pl.DataFrame) -> None:
    unframed = passes.drop(*SURROUNDINGS)
    for name, known in (("Plain", without_pressure(unframed)), ("Pressure", unframed), ("Frames", passes)):
        _score(
            name, passes, value_passes(with_corrections(fit_xpass(known), known), known)["xpass"].to_numpy()
        )


def _rounded(model: Model) -> Model:
    return Model(round(model.intercept, 3), {name: round(each, 3) for name, each in model.weights.items()})


def small_homes(passes: pl.DataFrame, others: pl.DataFrame) -> None:
    [reference] = Reference.of("xpass").parts().values()
    passes, others = with_geometry(passes), with_geometry(others)
    completed = others["completed"].cast(pl.Float64).to_numpy()
    allowance = fit_logistic(others[PRESSURE_TERMS], completed, offset=reference.log_odds(others))
    allowed, is_judged = reference.plus(allowance), folds(passes["match_id"], 3) == 0
    framed, judged = passes.filter(~is_judged).filter(frames.HAS_FRAME), passes.filter(is_judged)
    usual = frames.fit_terms(framed, allowed.log_odds(framed))
    print(
        f"Allowance: {_rounded(allowance)}\nUSUAL = {_rounded(usual)}\nOn {judged['match_id'].n_unique()} matches"
    )
    _score("Reference", judged, reference.predict(judged))
    _score("With the allowance", judged, allowed.predict(judged))
    with_frames = frames.corrected(
        usual.plus(Model(0.0, {"unframed": 1.0})), judged, allowed.log_odds(judged)
    )
    _score("And the usual frame", judged, sigmoid(with_frames))


def state_values(actions: pl.DataFrame) -> None:
    """The flag on the action itself is scored too, though it tells what the action is: every take-on has it."""
    marks = actions.select(
        *ACTIONS.key,
        after_pressed=pl.when(pl.col("type") != "carry").then("under_pressure").forward_fill().shift(),
        pressed="under_pressure",
    ).fill_null(False)
    rows = state_model.examples(states.with_states(actions.with_columns(xg="recorded_xg")))
    rows, fold = rows.join(marks, on=ACTIONS.key, maintain_order="left"), folds(rows["match_id"], 4)
    followed = (rows["scored"] - rows["conceded"]).to_numpy()
    for left_out in (["after_pressed", "pressed"], ["pressed"], []):
        known, values = rows.drop(left_out), np.zeros(rows.height)
        for each in range(4):
            fitted = state_model.fit_state_values(known.filter(fold != each))
            values[fold == each] = state_model.value_states(fitted, known.filter(fold == each))
        print(f"State value without {left_out}: R2 {1 - np.var(followed - values) / np.var(followed):.4f}")


def split_halves(home: Home, fewest_minutes: int) -> None:
    """Correlate outfield players' rates in their teams' odd and even matches, within their roles."""
    who = ["league", "season", "player_id"]
    played = (
        _all(home, PLAYER_MATCH_COUNTS)
        .join(
            _all(home, APPEARANCES).select("match_id", "player_id", "team_id", "minutes"),
            on=["match_id", "player_id"],
        )
        .join(halves(_all(home, MATCHES)), on=["match_id", "team_id"])
        .join(_all(home, PLAYER_ROLES).select(*who, "role"), on=who)
        .filter(pl.col("role") != "goalkeeper")
    )
    for rating in pressure.RATINGS:
        above, below = rating.successes or rating.name, rating.attempts or "minutes"
        rates = (
            played.drop_nulls(above)
            .group_by(*who, "role", "half")
            .agg(pl.col("minutes").sum(), rate=pl.col(above).sum() / pl.col(below).sum())
            .filter(pl.col("minutes") >= fewest_minutes, pl.col("rate").is_finite())
        )
        pairs = rates.filter(half=0).join(rates.filter(half=1), on=who).select("role", "rate", "rate_right")
        both = pl.col("rate", "rate_right")
        if pairs.height >= 20:
            within = pairs.select(both - both.mean().over("role")).corr()[0, 1]
            print(
                f"{rating.name}: {within:.2f} of {pairs.height} players with {fewest_minutes} minutes a half"
            )


if __name__ == "__main__":
    filmed, other = (Home(Path(each)) for each in sys.argv[1:3])
    own_models(_passes(filmed))
    small_homes(_passes(filmed), _passes(other))
    state_values(pl.concat(_all(each, ACTIONS) for each in (filmed, other)))
    split_halves(filmed, 90)
    split_halves(other, 450)
