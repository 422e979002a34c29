"""Minutes as a match report gives them."""

import polars as pl

READS = ("match_id", "action_no", "period", "seconds", "match_second")

_BEGINS = pl.col("period").replace_strict({1: 0, 2: 45, 3: 90, 4: 105}, return_dtype=pl.Int32)
_LASTS = pl.when(pl.col("period") <= 2).then(45).otherwise(15)
_PLAYED = (pl.col("seconds") // 60).cast(pl.Int32) + 1
# The first minute is 1, and stoppage time is added on, as in 90+2.
MINUTE = pl.concat_str(
    _BEGINS + pl.min_horizontal(_PLAYED, _LASTS),
    pl.when(_PLAYED > _LASTS).then(_PLAYED - _LASTS),
    separator="+",
    ignore_nulls=True,
)


def on_and_off(appearances: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """A change at half-time is in minute 46."""
    began = (pl.col("match_second") - pl.col("seconds")).max()
    periods = actions.group_by("match_id", "period").agg(began=began)
    minutes = {}
    for way in ("on", "off"):
        moment = pl.col(f"{way}_second") + 0.001
        minutes[way] = (
            appearances.join(periods, on="match_id")
            .filter(pl.col("began") <= moment)
            .sort("period")
            .unique(["match_id", "player_id"], keep="last")
            .with_columns(seconds=moment - pl.col("began"))
            .select("match_id", "player_id", MINUTE.alias(f"{way}_minute"))
        )
    return minutes["on"].join(minutes["off"], on=["match_id", "player_id"])
