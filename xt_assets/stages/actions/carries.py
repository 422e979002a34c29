"""Adding carries to the events. The rule for recovering them is in `carries.sql`."""

from pathlib import Path

import polars as pl

from xt_assets.stages.actions.receptions import matches_without_receptions, with_receptions
from xt_assets.stages.ingest.pitch import FASTEST_RUN, is_too_fast, metres, point
from xt_resources.frames import in_order, joined_in_order, with_rows_changed
from xt_resources.sql import query
from xt_resources.tables.matches import ACTION_TYPES

SHORTEST_CARRY = 5.0  # Metres, as Opta defines it.
METRES = metres(point("start"), point("end"))

_NEEDED = (
    *("match_id", "event_no", "period", "seconds", "team_id", "player_id", "type", "success"),
    *("start_x", "start_y", "end_x", "end_y", "restart", "body_part", "is_first_time"),
)
# All that `with_carries` looks at.
READS = (*_NEEDED, "is_long_ball")


def recover_carries(events: pl.DataFrame, shortest: float = SHORTEST_CARRY) -> pl.DataFrame:
    return query(
        Path(__file__).with_suffix(".sql"),
        {"shortest": shortest, "fastest": FASTEST_RUN},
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


def _with_runs_in_take_ons(events: pl.DataFrame) -> pl.DataFrame:
    """Give a run that is recorded straight after a take-on to the take-on, as if it had been recovered."""
    kind = pl.col("type")
    same_spell = (pl.col(name) == pl.col(name).shift() for name in ("match_id", "period", "player_id"))
    runs = (
        events.lazy()
        .with_row_index("run_row")
        # The beaten defender, and one who fouls as play goes on, are listed in between.
        .filter(kind.is_in(ACTION_TYPES), ~kind.is_in(["foul", "tackle"]))
        .with_columns(row=pl.when(kind == "take_on", pl.col("success")).then("run_row").shift())
        .filter(kind == "carry", pl.col("row").is_not_null(), *same_spell)
        .select("row", "run_row", "end_x", "end_y")
        .collect()
    )
    is_run = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(runs["run_row"].implode())
    return with_rows_changed(events, runs.drop("run_row")).filter(~is_run)


def with_carries(events: pl.DataFrame) -> pl.DataFrame:
    """Give the events in order, with each recovered carry before the event that it leads into."""
    events = in_order(events, "match_id", "event_no")
    lacks_carries = ~pl.col("match_id").is_in(matches_with_recorded_carries(events))
    hides_runs = lacks_carries & pl.col("match_id").is_in(matches_without_receptions(events))
    is_no_carry = pl.col("type") != "carry"
    events = _with_runs_in_take_ons(events.filter(is_no_carry | _is_possible()))
    events = with_receptions(events, recover_carries(events.filter(hides_runs), shortest=0), SHORTEST_CARRY)
    estimated = events.filter("is_estimated").select("match_id", "is_estimated", gained_no="event_no")
    recovered = (
        joined_in_order(recover_carries(events.filter(lacks_carries)), estimated, "match_id", "gained_no")
        .with_columns(type=pl.lit("carry"), success=True, is_recovered=True)
        .drop("gained_no")
    )
    recorded = events.filter(is_no_carry | (METRES >= SHORTEST_CARRY))
    return (
        pl.concat([recovered, recorded], how="diagonal_relaxed")
        .with_columns(pl.col("^is_.*$").fill_null(False))
        .sort("match_id", "event_no", maintain_order=True)
    )
