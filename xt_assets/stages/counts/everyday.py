"""What counts as a pass, a touch in the box or a shot-creating action. Where Opta has a rule, it is followed."""

import polars as pl

from xt_assets.stages.actions.possessions import changed
from xt_assets.stages.ingest.pitch import is_in_box, metres, point
from xt_assets.stages.keeping.model import IS_ON_TARGET
from xt_resources.ratings.everyday import PASS_LENGTHS

READS = (
    *("period", "restart", "body_part", "shot_result"),
    *("is_cross", "is_long_ball", "is_through_ball", "is_offside"),
)
TYPE, SUCCESS = pl.col("type"), pl.col("success")
_WHO = ("match_id", "team_id", "player_id")
_TOUCHES = (
    *("pass", "take_on", "shot", "touch", "dispossessed", "foul_won"),
    *("tackle", "interception", "block", "clearance"),
)
_BALL_WINS = ("tackle", "interception", "recovery")

# What each count asks of an event.
FROM_EVENTS = {
    "take_ons": (TYPE == "take_on") & ~pl.col("overran").fill_null(False),
    "take_ons_won": (TYPE == "take_on") & SUCCESS,
    "shots_on_target": (TYPE == "shot") & (IS_ON_TARGET | pl.col("cleared_off_line").fill_null(False)),
    "box_touches": TYPE.is_in(_TOUCHES) & is_in_box(point("start")),
    "clearances": (TYPE == "clearance") & ~pl.col("blocks_cross").fill_null(False),
    "dribbled_past": TYPE == "challenge",
    "fouls": TYPE == "foul",
    "fouls_won": TYPE == "foul_won",
}


def passing(actions: pl.DataFrame) -> pl.DataFrame:
    """Count each player's passes of every kind in each match."""
    is_thrown = pl.col("body_part").eq_missing("hand") | pl.col("restart").eq_missing("throw_in")
    is_pass, length = ~pl.col("is_cross") & ~is_thrown, metres(point("start"), point("end"))
    kinds = {"passes": is_pass} | {
        f"{name}_passes": is_pass & length.is_between(*ends, closed="left")
        for name, ends in PASS_LENGTHS.items()
    }
    return (
        actions.lazy()
        .filter(TYPE == "pass", ~pl.col("is_offside"))
        .select(
            *_WHO,
            **{f"{name}_attempted": is_kind for name, is_kind in kinds.items()},
            **{f"{name}_completed": is_kind & SUCCESS for name, is_kind in kinds.items()},
            crosses="is_cross",
            crosses_completed=pl.col("is_cross") & SUCCESS,
            long_balls=is_pass & pl.col("is_long_ball"),
            through_balls=is_pass & pl.col("is_through_ball"),
        )
        .group_by(_WHO)
        .sum()
        .collect()
    )


def creating(actions: pl.DataFrame) -> pl.DataFrame:
    """Give a row for each player behind each shot, from actions in match order.

    An attack lasts until the opponent has the ball or play stops. So it takes in a rebound, and the free kick or
    penalty that a foul wins.
    """
    is_restart = pl.col("restart").is_not_null()
    follows_foul = (TYPE.shift() == "foul_won") & pl.col("restart").is_in(["free_kick", "penalty"])
    begins_attack = changed("match_id", "period", "team_id") | (is_restart & ~follows_foul.fill_null(False))
    # A pass that fails may still set a shot up, if the provider says so of its player.
    next_assister = pl.when(TYPE.is_in(["pass", "shot"])).then(pl.col("assister_id").fill_null(-1)).shift(-1)
    sets_up = (TYPE == "pass") & (next_assister.backward_fill() == pl.col("player_id"))
    creates = (
        (TYPE.is_in(["pass", "take_on", *_BALL_WINS]) & SUCCESS) | TYPE.is_in(["shot", "foul_won"]) | sets_up
    )
    steps = (
        actions.lazy()
        .filter(pl.col("in_possession") | (TYPE == "foul_won"), TYPE != "foul")
        .with_columns(attack_no=begins_attack.cum_sum())
        .filter(creates)
        .select(*_WHO, "type", "success", "attack_no")
        .with_row_index("shot_no")
        .collect()
    )
    behind = (
        steps.with_columns(pl.col("player_id").shift(back)).filter(
            TYPE == "shot", pl.col("attack_no").shift(back) == pl.col("attack_no")
        )
        for back in (1, 2)
    )
    return (
        pl.concat(behind)
        .unique(["shot_no", "player_id"])
        .select(*_WHO, shot_creating_actions=1, goal_creating_actions="success")
    )
