"""Finding the row whose time was mistyped, which would otherwise stretch a half or split a match wrongly."""

import polars as pl

from xt_resources.sources.tabular.cells import Cells

# Swapping a minute's digits, or mistyping its tens, moves a row by at least nine minutes.
_SLIP_SECONDS = 7 * 60
_NEIGHBOURS_SECONDS = 3 * 60
# A table in the order of play may still start again for each half and team. One sorted by player does so often.
_MOST_RESTARTS = 6
_LONGEST_STOPPAGE = 20 * 60
_CLOSELY_CODED = 100

CLOCK = pl.col("clock")


def _shown(clock: float) -> str:
    return f"{int(clock // 60)}:{int(clock % 60):02}"


def _name_row(rows: Cells, at: int, cause: str) -> None:
    rows.fault(pl.int_range(len(rows), eager=True) == at, cause)


def name_rows_out_of_turn(rows: Cells, times: pl.DataFrame) -> None:
    """Note a fault in each row that is far in time from the two around it, if the table is in the order of play."""
    before, after = (CLOCK.shift(step).over("period") for step in (1, -1))
    timed = (
        times.with_row_index("at")
        .filter(CLOCK.is_not_null(), pl.col("regular").is_null(), ~pl.col("is_whistle"))
        .with_columns(before=before, after=after)
        .with_columns(
            is_slip=(after - before).is_between(-60, _NEIGHBOURS_SECONDS)
            & ~CLOCK.is_between(before - _SLIP_SECONDS, after + _SLIP_SECONDS)
        )
    )
    is_slip = pl.col("is_slip").fill_null(False)
    if timed.filter(~is_slip).select((CLOCK.diff().over("period") < -60).sum()).item() > _MOST_RESTARTS:
        return
    for at, *clocks in timed.filter(is_slip).select("at", "clock", "before", "after").rows()[:100]:
        _name_row(rows, at, "its time is {}, but it comes between {} and {}".format(*map(_shown, clocks)))


def name_rows_outside_their_half(rows: Cells, times: pl.DataFrame) -> None:
    """Note a fault in the few rows that lie far from the rest of a period and make it too long."""
    for _, period in times.with_row_index("at").filter(pl.col("period") <= 4).group_by("period"):
        timed = period.drop_nulls("clock").filter(pl.col("type") != "starter").sort("clock")
        stoppage = _SLIP_SECONDS if timed.height >= _CLOSELY_CODED else _LONGEST_STOPPAGE
        if timed.height < 3 or period["length"][0] <= period["usual"][0] + stoppage:
            continue
        gaps = timed["clock"].diff().fill_null(0)
        widest = gaps.arg_max() or 0
        few, rest = sorted((timed[widest:], timed[:widest]), key=len)
        if gaps[widest] > _SLIP_SECONDS and few.height <= max(1, timed.height // 20):
            span = " to ".join(_shown(rest["clock"][at]) for at in (0, -1))
            for at, clock in few.select("at", "clock").rows():
                _name_row(rows, at, f"its time is {_shown(clock)}, but the rest of its half runs from {span}")
