"""How the ball travelled in a user's own moves, as far as their frame says."""

from typing import Any

import polars as pl

from xt_assets.questions.own_data.own_frames import column_names, flags, numbers, words
from xt_assets.stages.threat.moves import ARRIVAL, AT_FEET, PASSED_BY, TO_TAKE
from xt_resources.tables.matches import RESTARTS
from xt_resources.tables.threat import ARRIVALS

_FLAGS = ("is_cross", "is_long_ball", "is_through_ball")
_SPADL_CROSS = 1
_SPADL_RESTARTS = {2: "throw_in", 3: "free_kick", 4: "free_kick", 5: "corner", 6: "corner", 22: "goal_kick"}


def is_spadl(frame: Any) -> bool:
    return {"game_id", "team_id", "type_id", "result_id"} <= set(column_names(frame))


def _kinds(moves: Any) -> list[pl.Series]:
    """Those columns of `actions` that tell passes apart, or what SPADL has of them."""
    held = column_names(moves)
    if is_spadl(moves):
        kind = numbers(moves, "type_id", kind=pl.Int64).to_series()
        restart = kind.replace_strict(_SPADL_RESTARTS, default=None, return_dtype=pl.String)
        return [(kind == _SPADL_CROSS).alias("is_cross"), restart.alias("restart")]
    said = [flags(moves, name) for name in _FLAGS if name in held]
    if "restart" in held:
        said.append(words(moves, "restart", RESTARTS))
    return [*said, words(moves, "body_part")] if said and "body_part" in held else said


def arrivals_of(moves: Any, rows: int) -> pl.DataFrame:
    """`start_arrival` and `end_arrival`, null where nothing is said. No row is taken to follow from another."""
    unknown = pl.repeat(None, rows, dtype=ARRIVAL, eager=True)
    arrivals = pl.DataFrame({"start_arrival": unknown, "end_arrival": unknown})
    named = [words(moves, name, ARRIVALS) for name in arrivals.columns if name in column_names(moves)]
    if len(named) < arrivals.width and (kinds := _kinds(moves)):
        nothing = pl.lit(None, pl.String)
        arrivals = (
            arrivals.with_columns(restart=nothing, body_part=nothing, **dict.fromkeys(_FLAGS, False))
            .with_columns(kinds)
            .select(start_arrival=TO_TAKE.fill_null(AT_FEET), end_arrival=PASSED_BY)
        )
    return arrivals.with_columns(each.cast(ARRIVAL) for each in named)
