"""Which passes and carries are progressive, and which enter the final third or the box."""

import polars as pl

from xt_assets.stages.ingest.pitch import is_in_box, metres, point
from xt_resources.ratings.counts import PROGRESSIVE_METRES, PROGRESSIVE_SHARE
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

READS = (
    *(
        "match_id",
        "possession_no",
        "team_id",
        "player_id",
        "type",
        "success",
        "is_open_play",
        "in_possession",
    ),
    *("start_x", "start_y", "end_x", "end_y"),
)
_WHO = ("match_id", "team_id", "player_id")
_GOAL = (pl.lit(PITCH_LENGTH), pl.lit(PITCH_WIDTH / 2))


def _moves(actions: pl.DataFrame) -> pl.LazyFrame:
    """Completed open-play passes, and runs with the ball. A run that goes past an opponent is one carry."""
    is_made = pl.col("success") & pl.col("is_open_play") & pl.col("end_x").is_not_null()
    is_run, was_run = pl.col("is_run"), pl.col("is_run").shift()
    goes_on = pl.all_horizontal(
        is_run, was_run, *(pl.col(name) == pl.col(name).shift() for name in (*_WHO, "possession_no"))
    )
    return (
        actions.lazy()
        .filter("in_possession")
        .with_columns(is_run=pl.col("type").is_in(["carry", "take_on"]) & is_made)
        .with_columns(goes_on=goes_on.fill_null(False))
        .with_columns(
            pl.when(~pl.col("goes_on").shift(-1, fill_value=False))
            .then(name)
            .backward_fill()
            .alias(f"to_{name[-1]}")
            for name in ("end_x", "end_y")
        )
        .filter(~pl.col("goes_on"), is_run | ((pl.col("type") == "pass") & is_made))
    )


def progress(actions: pl.DataFrame) -> pl.DataFrame:
    """Each player's counts in each match, from actions in match order."""
    start, end, is_run = point("start"), point("to"), pl.col("is_run")
    before, after, third = metres(start, _GOAL), metres(end, _GOAL), PITCH_LENGTH / 3
    counted = {
        "progressive_passes": ~is_run & (start[0] >= third) & (before - after >= PROGRESSIVE_SHARE * before),
        "progressive_carries": is_run & (end[0] > PITCH_LENGTH / 2) & (before - after >= PROGRESSIVE_METRES),
        "final_third_entries": (start[0] < 2 * third) & (end[0] >= 2 * third),
        "box_entries": ~is_in_box(start) & is_in_box(end),
    }
    return _moves(actions).select(*_WHO, **counted).group_by(_WHO).sum().collect()
