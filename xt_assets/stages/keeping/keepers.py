"""Who was in goal, which shots were theirs to stop, and what counts as a claim, a punch or a sweep.

Each function takes one league-season's actions in match order, with at least the columns in `READS`.
"""

from pathlib import Path

import polars as pl

from xt_assets.stages.ingest.pitch import is_in_box, point, turned
from xt_assets.stages.ingest.spells import spells_on_pitch
from xt_assets.stages.keeping.model import IS_ON_TARGET
from xt_resources.sql import query

READS = (
    *("match_id", "action_no", "match_second", "team_id", "player_id", "type", "success"),
    *("start_x", "start_y", "restart", "shot_result", "keeper_action"),
)
TYPE, MARK = pl.col("type"), pl.col("keeper_action")
_SIDE = ["match_id", "team_id"]


def in_goal(actions: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """`match_id`, `team_id`, `from_second` and `keeper_id`, which is null while no one is known to be in goal."""
    is_handling = TYPE.is_in(["save", "claim"]) | MARK.is_not_null()
    keeping = (
        actions.lazy()
        .filter(is_handling | (pl.col("restart") == "goal_kick"))
        .select(*_SIDE, "player_id", "match_second", is_handling=is_handling)
        .collect()
    )
    return query(
        Path(__file__).with_name("in_goal.sql"), keeping=keeping, appearances=spells_on_pitch(appearances)
    )


def _with_keeper(rows: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """Adds the `keeper_id` of each row's `team_id`. The moment of a change still belongs to the one who leaves."""
    begins = pl.when(pl.col("from_second") > 0).then("from_second").otherwise(-1.0)
    return (
        rows.sort("match_second")
        .join_asof(
            spells.with_columns(from_second=begins),
            left_on="match_second",
            right_on="from_second",
            by=_SIDE,
            allow_exact_matches=False,
            check_sortedness=False,
        )
        .drop("from_second")
        .sort("match_id", "action_no")
    )


def shots_faced(actions: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """The shots on target, each with the `team_id` and `keeper_id` that faced it, and whether it was a `goal`.

    `spells` is from `in_goal`. Own goals are left out, and so are shots that a defender stopped on the line.
    """
    is_stopped = (
        ~pl.col("success")
        & TYPE.is_in(["block", "interception", "save"]).shift(-1)
        & (pl.col("team_id").shift(-1) != pl.col("team_id"))
        & (pl.col("match_id").shift(-1) == pl.col("match_id"))
    )
    shots = (
        actions.lazy()
        .with_columns(stopper_id=pl.when(is_stopped).then(pl.col("player_id").shift(-1)))
        .filter(TYPE == "shot", IS_ON_TARGET)
        .select("match_id", "action_no", "match_second", "stopper_id", shooters="team_id", goal="success")
        .collect()
        .join(spells.select(_SIDE).unique(), on="match_id")
        .filter(pl.col("team_id") != pl.col("shooters"))
    )
    keepers = spells.select("match_id", stopper_id="keeper_id", is_keeper=True).unique()
    return (
        _with_keeper(shots, spells)
        .join(keepers, on=["match_id", "stopper_id"], how="left", maintain_order="left")
        .filter(pl.col("stopper_id").is_null() | pl.col("is_keeper"))
        # A save says more of who was in goal than the clock of a substitution does.
        .select(*_SIDE, "action_no", "goal", keeper_id=pl.coalesce("stopper_id", "keeper_id"))
    )


def _comes_out(actions: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """The keeper is first to an opponent's pass, outside the box."""
    follows_pass = (
        (TYPE.shift() == "pass")
        & (pl.col("team_id").shift() != pl.col("team_id"))
        & (pl.col("match_id").shift() == pl.col("match_id"))
    )
    first_to_it = (
        actions.lazy()
        .filter(
            follows_pass,
            pl.col("player_id").is_in(spells["keeper_id"].drop_nulls().unique().implode()),
            TYPE.is_in(["pass", "clearance", "interception", "tackle", "recovery", "claim"]),
            pl.col("restart").is_null(),
            ~is_in_box(turned(point("start"))),
            pl.col("start_x") < 45,
        )
        .select(READS)
        .collect()
    )
    return _with_keeper(first_to_it, spells).filter(pl.col("player_id") == pl.col("keeper_id"))


def off_the_line(actions: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """The actions whose `keeper_action` is `high_claim`, `punch` or `sweep`. A claim without `success` was dropped.

    Where the provider marks no sweeps, they are told from where the keeper met the ball.
    """
    marked = actions.select(READS).filter(MARK.is_not_null())
    if (marked["keeper_action"] == "sweep").any():
        return marked
    sweeps = _comes_out(actions, spells).filter(MARK.is_null()).with_columns(keeper_action=pl.lit("sweep"))
    return pl.concat([marked, sweeps.select(READS)]).sort("match_id", "action_no")
