"""What a pass attempts: where from, in which direction, and of what kind.

Its length and end point are left out, because a blocked pass is recorded as short. So are the player's
position and the score, by which the results are reported afterwards.
"""

import math
from collections.abc import Collection

import polars as pl

from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# Directions are rounded to this. On a provider's grid, an exact one would tell a short pass from a long one.
# With 32 of them, a diagonal lies in the middle of one and not on an edge.
DIRECTION_STEP = 2 * math.pi / 32

READS = (
    *("match_id", "action_no", "player_id", "type", "success", "start_x", "start_y", "end_x", "end_y"),
    *("restart", "body_part", "is_cross", "is_long_ball", "is_through_ball", "is_launch"),
    *("is_home", "player_difference", "goal_difference", "under_pressure", "pass_height"),
)

_RESTARTS = ("throw_in", "corner", "free_kick", "goal_kick", "kick_off")
_KINDS = {
    "cross": pl.col("is_cross"),
    "header": pl.col("body_part").eq_missing("head"),
    "long_ball": pl.col("is_long_ball"),
    "through_ball": pl.col("is_through_ball"),
    "launch": pl.col("is_launch"),
    "keeper_throw": pl.col("body_part").eq_missing("hand") & pl.col("restart").is_null(),
    **{name: pl.col("restart").eq_missing(name) for name in _RESTARTS},
}
KINDS = list(_KINDS)
FLAGS = [*KINDS, "goalkeeper", "at_home"]
INPUTS = [
    *("start_x", "start_y", "width", "to_goal", "forward", "infield", "goalward", "room"),
    *FLAGS,
    "player_difference",
]
# What the reference model is adjusted by, for a provider that records pressure and height.
PRESSURE_TERMS = ["pressed", "lifted", "long_ball", "header", "cross"]


def known_inputs(passes: pl.DataFrame) -> list[str]:
    """List the trees' inputs, with pressure and height only if these passes have them."""
    rarer = (["under_pressure"], ["low", "high"])
    return [*INPUTS, *(name for names in rarer if passes[names[0]].count() for name in names)]


def without_pressure(passes: pl.DataFrame) -> pl.DataFrame:
    return passes.with_columns(
        pl.lit(None, pl.Boolean).alias(name) for name in ("under_pressure", "low", "high")
    )


def describe_passes(
    actions: pl.DataFrame, appearances: pl.DataFrame, without_host: Collection[int] = ()
) -> pl.DataFrame:
    """A row for each pass. `direction` is 0 towards the opponent's end, and positive infield.

    `at_home` is null in the matches `without_host`, where it is not known who was at home.
    """
    along, across = pl.col("end_x") - pl.col("start_x"), pl.col("end_y") - pl.col("start_y")
    infield = pl.when(pl.col("start_y") > PITCH_WIDTH / 2).then(-across).otherwise(across)
    steps = (pl.arctan2(infield, along) / DIRECTION_STEP).round()
    half_turn = round(math.pi / DIRECTION_STEP)
    direction = pl.when(steps == -half_turn).then(half_turn).otherwise(steps) * DIRECTION_STEP
    # A provider that marks only some passes as high says no more than its long balls do.
    height = pl.when((pl.col("pass_height") == "ground").any().over("match_id")).then("pass_height")
    return (
        actions.lazy()
        .filter(type="pass")
        .join(
            appearances.lazy().select("match_id", "player_id", "position"),
            on=["match_id", "player_id"],
            how="left",
            maintain_order="left",
        )
        .select(
            "match_id",
            "action_no",
            pl.col("start_x", "start_y").cast(pl.Float32),
            "player_difference",
            "goal_difference",
            "position",
            "under_pressure",
            low=height == "low",
            high=height == "high",
            completed="success",
            direction=pl.when((along != 0) | (across != 0)).then(direction).cast(pl.Float32),
            goalkeeper=pl.col("position").eq_missing("goalkeeper"),
            at_home=pl.when(~pl.col("match_id").is_in(list(without_host))).then("is_home"),
            **_KINDS,
        )
        .collect()
    )


def without_telling_gaps(passes: pl.DataFrame) -> pl.DataFrame:
    """For fitting. A pass with no recorded end has nearly always failed, which a model must not learn.

    So each borrows the direction of a pass like it, and the direction of every twentieth pass is hidden
    instead, whatever its result. A model then gives an unknown direction the chance of an average one.
    """
    alike = [*KINDS, pl.col("start_x") // 10, (pl.col("start_y") - PITCH_WIDTH / 2).abs() // 10]
    borrowed = pl.col("direction").forward_fill().backward_fill().over(alike)
    row = pl.int_range(pl.len())
    return passes.with_columns(
        # The same is done for these, as a home may have matches without them.
        pl.when(row % 50 != 1).then(pl.col("under_pressure", "low", "high")),
        direction=pl.when(row % 20 > 0).then(borrowed),
    )


def with_geometry(passes: pl.DataFrame) -> pl.DataFrame:
    """Other views of the origin and the direction, which trees would find only slowly."""
    x, direction = pl.col("start_x"), pl.col("direction")
    width = (pl.col("start_y") - PITCH_WIDTH / 2).abs()
    forward, infield = direction.cos(), direction.sin()
    to_end = pl.when(forward > 0).then(PITCH_LENGTH - x).otherwise(x) / forward.abs().clip(1e-3)
    to_side = (PITCH_WIDTH / 2 + pl.when(infield > 0).then(width).otherwise(-width)) / infield.abs().clip(
        1e-3
    )
    return passes.with_columns(
        # Where it is not known, a pass is as pressed as the average one.
        pressed=pl.col("under_pressure").cast(pl.Float32).fill_null(0.15),
        lifted=pl.col("low").fill_null(False),
        width=width,
        forward=forward,
        infield=infield,
        to_goal=((PITCH_LENGTH - x) ** 2 + width**2).sqrt(),
        goalward=(direction - pl.arctan2(width, PITCH_LENGTH - x)).cos(),
        # How far the ball could travel that way and stay on the pitch.
        room=pl.min_horizontal(to_end, to_side),
    )
