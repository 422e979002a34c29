"""From the times that people note to periods, and seconds since each began."""

import polars as pl

from xt_resources.sources.table import slips
from xt_resources.sources.table.words import PERIOD_START, PERIODS, STARTER
from xt_resources.sources.tabular.cells import Cells, as_number

USUAL_HALF_MINUTES = 45
_LONGEST_MINUTES = 200
# With this many events, the last of a half is as good as its whistle.
_CLOSELY_CODED = 100
# A closely coded half that stops this long before its time was cut short.
_EARLY_SECONDS = 5 * 60
_UNTIMED = (STARTER, "period_end", PERIOD_START)

CLOCK, PERIOD, TYPE = pl.col("clock"), pl.col("period"), pl.col("type")


def _typed_times(rows: Cells, text: pl.Series, unit: int | None) -> pl.DataFrame:
    """`12:30`, `0:12:30`, `45+2` or a number of `unit` seconds. `regular` is the 45 of `45+2`."""
    plain = (
        text.str.normalize("NFKC")
        .str.replace_all(r"['’′\s]|^(1899-12-3\d|1900-01-00)", "")
        .str.to_lowercase()
    )
    parts = plain.str.extract_groups(
        r"^(?:(?<regular>\d+)(?::00)?\+)?(?<a>[\d.,e+]+)(?::(?<b>[0-5]?\d(?:[.,]\d+)?))?(?::(?<c>[\d.,]+))?(?<noon>[ap]m)?$"
    ).struct.unnest()
    found = parts.with_columns(*map(as_number, parts.drop("noon")))
    a, b, c = pl.col("a"), pl.col("b"), pl.col("c")
    a = pl.when(pl.col("noon").is_null()).then(a).otherwise(a % 12 + 12 * (pl.col("noon") == "pm"))
    # Typed into a spreadsheet, 12:30 becomes 12:30:00, which is twelve hours. No match lasts four.
    is_slid = (a.filter(c.is_not_null()).max() > 3) & (c.max() == 0)
    # As a bare number, a spreadsheet's time is a part of a day.
    most = a.filter(b.is_null()).max()
    guessed = pl.when(most < 0.14).then(86400).when(most <= 135).then(60).otherwise(1)
    clock = (
        pl.when(b.is_null())
        .then(a * (guessed if unit is None else unit))
        .when(c.is_null() | is_slid)
        .then(a * 60 + b)
        .otherwise(a * 3600 + b * 60 + c)
    )
    times = found.select("regular", clock=(clock + pl.col("regular").fill_null(0) * 60).round(3))
    rows.checked(text, times["clock"], "which is not a time such as 67, 67:30 or 45+2")
    return times


def _times(rows: Cells) -> pl.DataFrame:
    if rows.find("time_seconds"):
        return pl.DataFrame({"clock": rows.number("time_seconds")}).with_columns(
            regular=pl.lit(None, pl.Float64)
        )
    if rows.find("minute", "min", "mins", "minutes"):
        times = _typed_times(rows, rows.text("minute", "min", "mins", "minutes"), 60)
        second = rows.number("second", "sec", "secs", "seconds")
        rows.fault(
            ~second.is_between(0, 60),
            "but it must be from 0 to 59",
            rows.text("second", "sec", "secs", "seconds"),
        )
        return times.with_columns(CLOCK + second.fill_null(0))
    return _typed_times(
        rows, rows.text("time", "clock", "seconds"), None if rows.find("time", "clock") else 1
    )


def _periods(times: pl.DataFrame, half: float) -> pl.Expr:
    """With no column for it, the second half begins where the clock is set back, or else on time."""
    steps = (
        times.filter(CLOCK.is_not_null())
        .select(CLOCK, before=CLOCK.shift())
        .filter(pl.col("before") - 30 > CLOCK)
    )
    set_back = CLOCK.forward_fill().shift() - 30 > CLOCK
    last_after = times.select(CLOCK.filter(set_back.fill_null(False).cum_sum() > 0).max()).item()
    if (
        steps.height == 1
        and half / 2 < steps["before"][0] < half + 20 * 60
        and not half / 2 < steps["clock"][0] < half
        and last_after - steps["clock"][0] < half + 20 * 60
    ):
        return 1 + set_back.fill_null(False).cum_sum()
    whistles = (TYPE == "period_end").shift().fill_null(False).cum_sum()
    by_clock = (
        pl.when(pl.col("regular").is_not_null())
        .then(pl.col("regular") > half / 60)
        .otherwise(half + 60 * pl.col("is_coarse") <= CLOCK)
    )
    by_clock = (1 + by_clock.cast(pl.Int64)).forward_fill().fill_null(1)
    return pl.when((TYPE == "period_end").sum() > 1).then((whistles + 1).clip(1, 4)).otherwise(by_clock)


def _began(times: pl.DataFrame, period: int, half: float) -> float:
    """What the clock showed at the period's kick-off. It may run on from the last period, or start again."""
    own = times.filter(period == PERIOD).drop_nulls("clock")
    usual = [0, half, 2 * half, 2 * half + 15 * 60][period - 1]
    if whistles := own.filter(TYPE == PERIOD_START)["clock"].to_list():
        return float(whistles[0])
    first, last = own.select(first=CLOCK.min().fill_null(usual), last=CLOCK.max()).row(0)
    if first >= usual - 60:
        return float(min(first, usual))
    # Shorter halves that were not stated: the clock runs on from 30, 35 or 40.
    before = times.filter(period - 1 == PERIOD).select(CLOCK.max().fill_null(0)).item()
    runs_on = first >= max(before - 10 * 60, 20 * 60) and last > usual
    return float(first // 300 * 300) if runs_on else 0.0


def _spadl_began(times: pl.DataFrame, period: int) -> float:
    """From WhoScored, socceraction starts the second half late by the first half's stoppage time."""
    clock = times.filter(period == PERIOD)["clock"].drop_nulls().sort()
    return float(clock[0] // 60 * 60) if len(clock) >= _CLOSELY_CODED else 0.0


def read_clock(rows: Cells, types: pl.Series, inferred: list[str], *, is_spadl: bool) -> pl.DataFrame:
    """Each row's `period`, `seconds`, the `clock` as typed, and the `length` of its period."""
    stated = rows.number("half_minutes")
    rows.fault(~stated.is_between(5, 60), "but it must be from 5 to 60", rows.text("half_minutes"))
    half: float = 60 * next(iter(stated.drop_nulls()), USUAL_HALF_MINUTES)
    period = rows.word(PERIODS, "period", "period_id", "half")
    times = _times(rows).with_columns(type=types, period=period.forward_fill().backward_fill())
    rows.fault(times["clock"].is_null() & ~types.is_in(_UNTIMED), "it has no time")
    rows.fault(
        ~times["clock"].is_between(-60, _LONGEST_MINUTES * 60),
        f"its time is not within {_LONGEST_MINUTES} minutes",
    )
    times = times.with_columns(is_coarse=(CLOCK % 60 == 0).all(), is_whistle=TYPE.is_in(_UNTIMED))
    if not is_spadl:
        slips.name_rows_out_of_turn(rows, times)
    if period.null_count() == len(rows):
        times = times.with_columns(period=_periods(times, half).cast(pl.Int64))
        inferred.append("its halves are told apart by the clock")
    began = {
        each: 0.0 if each > 4 else _spadl_began(times, each) if is_spadl else _began(times, each, half)
        for each in times["period"].unique()
    }
    if not is_spadl and stated.null_count() == len(rows) and 0 < began.get(2, 0) < half:
        half = began[2]
    seconds = CLOCK - PERIOD.replace_strict(began)
    if times["is_coarse"][0]:
        # Or the ball would seem to cross the pitch in no time.
        is_play = ~TYPE.is_in(_UNTIMED) & ~TYPE.str.starts_with("substitution")
        seconds += (60 * is_play * (is_play.cum_sum() - 0.5) / is_play.sum().clip(1)).over("period", "clock")
        inferred.append("it has no seconds, so events are spread evenly over their minute")
    times = times.with_columns(seconds=seconds.clip(0))
    last, whistle = pl.col("seconds").max(), pl.col("seconds").filter(TYPE == "period_end").max()
    usual = pl.when(PERIOD <= 2).then(half).otherwise(15 * 60).first()
    # A half that stops early is closely coded for as long as it lasts.
    is_dense = (times.height >= _CLOSELY_CODED) & (pl.len() * usual >= _CLOSELY_CODED * last) & (last > 0)
    is_close = (pl.len() >= _CLOSELY_CODED) | whistle.is_not_null() | is_dense
    if not is_spadl and times.select((whistle.is_null().over("period") & (PERIOD <= 4)).any()).item():
        inferred.append("the length of its halves is estimated")
    length = pl.when(is_close).then(last).otherwise(pl.max_horizontal(last, usual)).over("period")
    times = times.with_columns(
        length=length, usual=usual.over("period"), has_whistle=whistle.is_not_null().over("period")
    )
    if not is_spadl:
        slips.name_rows_outside_their_half(rows, times)
    inferred += _cut_short(times)
    return times.select("period", "seconds", "clock", "length")


def _cut_short(times: pl.DataFrame) -> list[str]:
    """Return a flag if the last period has no whistle, and is well short of its time and of the half before it."""
    periods = times.filter(PERIOD <= 4).unique("period").sort("period")
    if periods.is_empty():
        return []
    last = periods.row(-1, named=True)
    expected = min([last["usual"], *periods.filter(last["period"] - 1 == PERIOD)["length"]])
    if last["has_whistle"] or last["length"] >= expected - _EARLY_SECONDS:
        return []
    return [f"it is cut short: its events stop after {periods['length'].sum() / 60:.0f} minutes"]
