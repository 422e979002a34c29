"""Which actions a recipe counts, and what became of the ball after each."""

import numpy as np
import polars as pl

from xt_resources.settings.models import Recipe
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH
from xt_resources.tables.threat import ARRIVALS
from xt_resources.zones import Zones

COLUMNS = (
    *("match_id", "action_no", "period", "team_id", "possession_no", "in_possession", "type", "success"),
    *(
        "is_open_play",
        "restart",
        "body_part",
        "is_cross",
        "is_launch",
        "is_long_ball",
        "is_through_ball",
        "start_x",
        "start_y",
        "end_x",
        "end_y",
    ),
)

TYPE, SUCCESS = pl.col("type"), pl.col("success")
IS_MOVE = TYPE.is_in(["pass", "carry", "take_on"])
IS_SHOT = TYPE == "shot"
ARRIVAL = pl.Enum(list(ARRIVALS))


def _first_of(**rules: pl.Expr) -> pl.Expr:
    return pl.coalesce(pl.when(rule).then(pl.lit(arrival, ARRIVAL)) for arrival, rule in rules.items())


_RESTART = pl.col("restart")
_RESTARTS = {
    "corner": _RESTART == "corner",
    "throw_in": _RESTART == "throw_in",
    "free_kick": _RESTART.is_not_null() & (_RESTART != "penalty"),
}
TO_TAKE = _first_of(**{f"{name}_to_take": rule for name, rule in _RESTARTS.items()})
AT_FEET, THROUGH = pl.lit("feet", ARRIVAL), pl.lit("through_ball", ARRIVAL)
PASSED_BY = _first_of(
    **_RESTARTS,
    cross=pl.col("is_cross"),
    header=pl.col("body_part") == "head",
    through_ball=pl.col("is_through_ball"),
    long_pass=pl.col("is_long_ball"),
).fill_null(AT_FEET)


def _sent_by_last(actions: pl.DataFrame, among: pl.Expr) -> pl.Series:
    """Give the `end_arrival` of the last such action, if it came off and was the team's own in this possession."""
    play = ("match_id", "possession_no", "team_id")
    rows = actions.select(pl.when(among).then(pl.int_range(pl.len())).shift().forward_fill()).to_series()
    last = actions.select(pl.col(*play, "success", "end_arrival").gather(rows))
    return last.select(
        pl.when(SUCCESS, *(pl.col(name) == actions[name] for name in play)).then("end_arrival")
    ).to_series()


def with_arrivals(actions: pl.DataFrame) -> pl.DataFrame:
    """`end_arrival` is how a move sends the ball on, and `start_arrival` how it came to where an action starts.

    An action starts as the completed move before it ended, so that values add up along a chain. A player who runs on
    from a through ball is still behind the defence, so that arrival lasts until the next pass.
    """
    is_pass = TYPE == "pass"
    actions = actions.with_columns(end_arrival=pl.when(is_pass).then(PASSED_BY).when(IS_MOVE).then(AT_FEET))
    is_through = IS_MOVE & ~is_pass & THROUGH.eq(_sent_by_last(actions, is_pass | IS_SHOT))
    actions = actions.with_columns(end_arrival=pl.when(is_through).then(THROUGH).otherwise("end_arrival"))
    return actions.with_columns(
        start_arrival=pl.coalesce(TO_TAKE, _sent_by_last(actions, IS_MOVE | IS_SHOT), AT_FEET)
    )


def with_outcomes(actions: pl.DataFrame) -> pl.DataFrame:
    """Adds the arrivals, and looks ahead to the next move or shot.

    `continues`: the move came off, and the team acts again before it loses the ball or play stops.
    `next_x`, `next_y`: where that is.
    `lost_x`, `lost_y`: where the opponent acts next, in their direction of play, if they do.
    `goes_out`: the ball left the pitch.
    """

    def then(column: str) -> pl.Expr:
        return pl.col(column).gather(pl.col("ahead"))

    ahead = pl.when(IS_MOVE | IS_SHOT).then(pl.int_range(pl.len())).shift(-1).backward_fill()
    same_match = pl.col("match_id") == then("match_id")
    same_team = pl.col("team_id") == then("team_id")
    handed_over = (
        same_match
        & (pl.col("period") == then("period"))
        & ~same_team
        & then("restart").ne_missing("kick_off")
    )
    continues = (
        IS_MOVE & SUCCESS & same_match & same_team & (pl.col("possession_no") == then("possession_no"))
    )
    goes_out = ~SUCCESS & pl.col("restart").shift(-1).is_in(["throw_in", "goal_kick", "corner"])
    return (
        with_arrivals(actions)
        .with_columns(ahead=ahead)
        .with_columns(
            continues=continues.fill_null(False),
            next_x=then("start_x"),
            next_y=then("start_y"),
            lost_x=pl.when(handed_over).then(then("start_x")),
            lost_y=pl.when(handed_over).then(then("start_y")),
            goes_out=goes_out.fill_null(False),
        )
        .drop("ahead")
    )


def in_play(recipe: Recipe) -> pl.Expr:
    """Open play, as the recipe understands it."""
    if recipe.set_piece_play:
        return pl.col("restart").fill_null("kick_off") == "kick_off"
    return pl.col("is_open_play")


def is_recipe_move(recipe: Recipe) -> pl.Expr:
    """The kinds of move that the recipe knows, crosses included."""
    is_move = TYPE.is_in(sorted(recipe.moves))
    if recipe.stray_passes:
        return is_move
    on_the_edge = pl.col("end_x").is_in([0.0, PITCH_LENGTH]) | pl.col("end_y").is_in([0.0, PITCH_WIDTH])
    is_stray = pl.col("goes_out") | pl.col("is_launch") | pl.col("body_part").eq_missing("hand")
    return is_move & ~((TYPE == "pass") & (is_stray | on_the_edge.fill_null(True)))


def is_counted(recipe: Recipe) -> pl.Expr:
    is_move = is_recipe_move(recipe) & (~pl.col("is_cross") | recipe.crosses)
    return (
        (is_move | IS_SHOT)
        & in_play(recipe)
        & pl.col("start_x").is_not_null()
        & pl.col("start_y").is_not_null()
    )


def zones_of(actions: pl.DataFrame, zones: Zones, point: str) -> np.ndarray:
    """The zone of each action's `start`, `end` or `lost` point, or -1 where it has none."""
    return zones.locate(actions[f"{point}_x"].to_numpy(), actions[f"{point}_y"].to_numpy())
