"""What is known of a shot as it is struck. Nothing here looks at its result, or at any later action.

Nor at the seconds since the pass: a goal is timed later than a miss, so they would leak the outcome.
"""

import polars as pl

from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

GOAL_WIDTH = 7.32
# An action longer ago than this did not lead to the shot.
LEAD_UP_SECONDS = 20.0

READS = (
    *("match_id", "action_no", "period", "seconds", "team_id", "player_id", "type", "success"),
    *("start_x", "start_y", "restart", "body_part", "situation", "is_cross", "is_long_ball"),
    *("is_through_ball", "recorded_xg"),
)


def _location() -> dict[str, pl.Expr]:
    # A shot with no location is taken to be from a typical place.
    depth = (PITCH_LENGTH - pl.col("start_x")).fill_null(15).clip(0.5)
    width = (pl.col("start_y") - PITCH_WIDTH / 2).abs().fill_null(7)
    distance = (depth**2 + width**2).sqrt()
    return {
        "depth": depth / 10,
        "width": width / 10,
        "distance": distance / 10,
        "log_distance": distance.log(),
        # How much of the view the goal fills.
        "angle": pl.arctan2(GOAL_WIDTH * depth, distance**2 - (GOAL_WIDTH / 2) ** 2),
        "bearing": pl.arctan2(width, depth),
    }


def _kind() -> dict[str, pl.Expr]:
    situations = ("fast_break", "corner", "set_piece", "direct_free_kick")
    return {
        "header": pl.col("body_part").is_in(["head", "other"]),
        **{name: pl.col("situation") == name for name in situations},
    }


def _earlier(actions: pl.DataFrame, back: int) -> pl.DataFrame:
    """For each shot, the action that many before it, or nulls if that is no part of the same move."""
    rows = (actions["type"] == "shot").arg_true().cast(pl.Int64)
    shots, earlier = actions[rows], actions[(rows - back).clip(0)]
    leads_up = (
        (rows >= back)
        & shots["restart"].is_null()
        & (earlier["match_id"] == shots["match_id"])
        & (earlier["period"] == shots["period"])
        & (shots["seconds"] - earlier["seconds"] <= LEAD_UP_SECONDS)
    )
    return earlier.select(pl.when(leads_up).then(pl.all()).name.suffix(f"_{back}"))


def _lead_up() -> dict[str, pl.Expr]:
    def ours(kind: str, back: int = 1) -> pl.Expr:
        return (pl.col(f"type_{back}") == kind) & (pl.col(f"team_id_{back}") == pl.col("team_id"))

    passed = ours("pass")
    through = (passed & pl.col("is_through_ball_1")) | (ours("pass", 2) & pl.col("is_through_ball_2"))

    def gained(back: int) -> pl.Expr:
        is_ours = pl.col(f"team_id_{back}") == pl.col("team_id")
        x = pl.col(f"start_x_{back}")
        return (pl.col("start_x") - pl.when(is_ours).then(x).otherwise(PITCH_LENGTH - x)) / 20

    return {
        "after_pass": passed,
        "after_cross": passed & pl.col("is_cross_1"),
        "after_long_ball": passed & pl.col("is_long_ball_1"),
        "after_through_ball": through,
        "after_headed_pass": passed & (pl.col("body_part_1") == "head"),
        "after_take_on": ours("take_on"),
        "after_winning_ball": ours("recovery") | ours("interception") | ours("tackle"),
        "after_clearance": pl.col("type_1") == "clearance",
        "after_save": pl.col("type_1") == "save",
        "after_opponent": pl.col("team_id_1") != pl.col("team_id"),
        "rebound": ours("shot") | ours("shot", 2),
        "pass_forward": passed * gained(1),
        "pass_across": passed * (pl.col("start_y") - pl.col("start_y_1")).abs() / 20,
        "gained_in_two": gained(2),
        "gained_in_three": gained(3),
    }


def _bends() -> dict[str, pl.Expr]:
    """For the regression, which cannot find these for itself."""
    distance, header = pl.col("log_distance"), pl.col("header")
    return {
        "header_distance": header * (distance - 2),
        "set_piece_distance": (pl.col("corner") + pl.col("set_piece")) * (distance - 2),
        "cross_distance": pl.col("after_cross") * (distance - 2),
        "headed_cross": header * pl.col("after_cross"),
        "bearing_squared": pl.col("bearing") ** 2,
        "beyond_the_box": (pl.col("distance") - 1.8).clip(0, 2),
    }


LOCATION = list(_location())
INPUTS = [*LOCATION, *_kind(), *_lead_up()]
TERMS = [*INPUTS, *_bends()]


def shot_features(actions: pl.DataFrame) -> pl.DataFrame:
    """A row for each shot among the actions, which are in match order."""
    played = actions.select(READS).filter(pl.col("type") != "carry")
    shots = pl.concat(
        [played.filter(type="shot"), *(_earlier(played, back) for back in (1, 2, 3))], how="horizontal"
    )
    inputs = _location() | _kind() | _lead_up()
    return shots.select(
        "match_id",
        "action_no",
        "restart",
        "recorded_xg",
        goal="success",
        **{name: value.cast(pl.Float64).fill_null(0) for name, value in inputs.items()},
    ).with_columns(**_bends())
