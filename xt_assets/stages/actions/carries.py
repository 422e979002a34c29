"""Adding carries to the events. The rule for recovering them is in `carries.sql`."""

from pathlib import Path

import polars as pl

from xt_assets.stages.ingest.pitch import FASTEST_RUN, is_too_fast, metres, point
from xt_resources.sql import query

SHORTEST_CARRY = 5.0  # Metres, as Opta defines it.
METRES = metres(point("start"), point("end"))

_NEEDED = (
    *("match_id", "event_no", "period", "seconds", "team_id", "player_id", "type", "success"),
    *("start_x", "start_y", "end_x", "end_y", "restart", "body_part", "is_first_time"),
)


def recover_carries(events: pl.DataFrame) -> pl.DataFrame:
    return query(
        Path(__file__).with_suffix(".sql"),
        {"shortest": SHORTEST_CARRY, "fastest": FASTEST_RUN},
        events=events.select(_NEEDED),
    )


def matches_with_recorded_carries(events: pl.DataFrame) -> list[int]:
    """A provider that records every carry has nearly one for each pass; others mark the odd run."""
    counts = events.group_by("match_id").agg(
        carries=(pl.col("type") == "carry").sum(), passes=(pl.col("type") == "pass").sum()
    )
    return counts.filter(pl.col("carries") > 0.25 * pl.col("passes"))["match_id"].to_list()


def _is_possible() -> pl.Expr:
    """A recorded carry lasts until its team's next event, and can be no faster than a recovered one."""
    seconds = pl.col("seconds")
    ends = (
        pl.when(pl.col("type") != "carry").then(seconds).backward_fill().over("match_id", "period", "team_id")
    )
    # Those who record carries time them finely, so a loose clock cannot explain ten metres in half a second.
    is_instant = (METRES > 10) & (20 * (ends - seconds) < METRES)
    return ~(is_too_fast(METRES, ends - seconds) | is_instant).fill_null(False)


def with_carries(events: pl.DataFrame) -> pl.DataFrame:
    """The events in order, with each recovered carry before the event that it leads into."""
    recovered = recover_carries(
        events.filter(~pl.col("match_id").is_in(matches_with_recorded_carries(events)))
    ).with_columns(type=pl.lit("carry"), success=True, is_recovered=True)
    recorded = events.filter((pl.col("type") != "carry") | ((METRES >= SHORTEST_CARRY) & _is_possible()))
    return (
        pl.concat([recovered, recorded], how="diagonal_relaxed")
        .with_columns(pl.col("^is_.*$").fill_null(False))
        .sort("match_id", "event_no", maintain_order=True)
    )
