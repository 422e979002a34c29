"""Estimating where a pass was received, in matches whose provider ends it where the receiver next acts.

Such a record hides the receiver's run inside the pass. The run is estimated from the two places, the seconds between
them and what the receiver did next. `python -m benchmarks.receptions` fits `SPEEDS` and `STRETCH`.
"""

import polars as pl

from xt_assets.stages.ingest.pitch import Point, metres, point
from xt_resources.frames import joined_in_order, with_rows_changed
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

# A pass takes about this long to arrive: a moment to strike and to control, and so many metres a second between.
SETTLING_SECONDS, PASS_SPEED = 0.3, 22.0
RUN_SPEED = 7.0  # Metres a second, for the part of a run that is on record.
# A player who keeps the ball for long is mostly standing on it, so the seconds spent running level off here.
MOST_RUNNING_SECONDS = 6.0
# The metres a second that each of `headings` adds to the run.
SPEEDS = {
    "on": 1.57,
    "on_from_long_ball": -1.44,
    "to_goal": 0.78,
    "to_shoot": 1.24,
    "forward_in_attack": 1.47,
}
# Runs in different directions cancel in an average, so it is lengthened until as many runs are carries as really are.
STRETCH = 1.51

_KEY = ["match_id", "event_no"]
_START, _END, _NEXT = point("start"), point("end"), point("next")
_GOAL = pl.lit(PITCH_LENGTH), pl.lit(PITCH_WIDTH / 2)


def matches_without_receptions(events: pl.DataFrame) -> list[int]:
    """List the matches in which nearly every completed pass ends exactly where the next event begins.

    In Wyscout's public data about nine in ten do. Where receptions are recorded, at most four in ten do.
    """
    gap = metres(_END, (_START[0].shift(-1), _START[1].shift(-1)))
    team = pl.col("team_id")
    is_received = (pl.col("type") == "pass") & pl.col("success") & (team == team.shift(-1))
    passes = events.select(
        "match_id", is_hidden=pl.when(is_received).then(gap < 0.01), seconds=-pl.col("seconds").diff(-1)
    )
    counts = (
        passes.drop_nulls().group_by("match_id").agg(pl.len(), pl.mean("is_hidden"), pl.median("seconds"))
    )
    return counts.filter(
        pl.col("is_hidden") > 0.7,
        pl.col("len") >= 200,  # A few passes can join up by chance.
        pl.col("seconds").is_between(1, 4),  # A rougher clock, or a sparser record, cannot tell a run.
    )["match_id"].to_list()


def received_passes(events: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """Put each pass that began one of the `spells` on the ball beside the action that ended the spell."""
    next_actions = events.select(
        *_KEY, next_type="type", next_seconds="seconds", next_x="start_x", next_y="start_y"
    )
    passes = events.with_row_index("row").select(
        "row", "type", *_KEY, "seconds", "start_x", "start_y", "end_x", "end_y", "is_long_ball"
    )
    ended = joined_in_order(spells.select(*_KEY, "gained_no"), next_actions, *_KEY)
    begun = joined_in_order(ended.drop("event_no").rename({"gained_no": "event_no"}), passes, *_KEY)
    return begun.filter(type="pass")


def headings() -> dict[str, Point]:
    """Give the ways in which a receiver tends to run, each times the seconds that they had for it."""
    # A pass may end at a touch or a duel that is no action of ours. Only the run up to there is hidden.
    arrives = pl.col("seconds") + SETTLING_SECONDS + metres(_START, _END) / PASS_SPEED
    is_seen = pl.col("next_seconds") - metres(_END, _NEXT) / RUN_SPEED
    running = MOST_RUNNING_SECONDS * (1 - (-(is_seen - arrives).clip(0) / MOST_RUNNING_SECONDS).exp())

    along, across = ((end - start) / 20 for start, end in zip(_START, _END, strict=True))
    to_goal = [(goal - end) / metres(_END, _GOAL).clip(1) for end, goal in zip(_END, _GOAL, strict=True)]
    is_long, shoots = pl.col("is_long_ball"), pl.col("next_type") == "shot"
    ways = {
        "on": (along, across),
        "on_from_long_ball": (along * is_long, across * is_long),
        "to_goal": (to_goal[0], to_goal[1]),
        "to_shoot": (to_goal[0] * shoots, to_goal[1] * shoots),
        "forward_in_attack": (along.clip(0) * _END[0] / PITCH_LENGTH, pl.lit(0.0)),
    }
    return {name: (x * running, y * running) for name, (x, y) in ways.items()}


def with_receptions(events: pl.DataFrame, spells: pl.DataFrame, shortest: float) -> pl.DataFrame:
    """End each pass that hides a run where it probably arrived, and set its `is_estimated`.

    A pass stays as recorded unless that leaves its receiver a carry of at least `shortest` metres.
    """
    ways, received = headings(), point("received")
    x, y = (
        end - STRETCH * sum(speed * ways[name][axis] for name, speed in SPEEDS.items())
        for axis, end in enumerate(_END)
    )
    moved = (
        received_passes(events, spells)
        .lazy()  # So that what the headings share is worked out once.
        # A pass that ends on a line is taken to have gone out.
        .with_columns(received_x=x.clip(0.5, PITCH_LENGTH - 0.5), received_y=y.clip(0.5, PITCH_WIDTH - 0.5))
        .filter(metres(received, _NEXT) >= (metres(_END, _NEXT) + 1).clip(shortest))
        .select("row", end_x="received_x", end_y="received_y", is_estimated=True)
        .collect()
    )
    return with_rows_changed(events.with_columns(is_estimated=False), moved)
