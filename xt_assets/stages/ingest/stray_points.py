"""Places that the ball cannot have been, because it or a player would have had to get there and back too fast.

Providers now and then record one event at the wrong end or side of the pitch. The move into it or out of it would
be among the most valuable of a season.
"""

import polars as pl

from xt_assets.stages.ingest.pitch import Point, is_too_fast, metres, placed, point, turned
from xt_resources.tables.matches import PITCH_LENGTH

SAME_SPOT = 3.0  # Metres.
SHORTEST_DETOUR = 20.0  # Metres each way. Anything less may be a loose clock and a loose eye.
FASTEST_BALL = 35.0  # Metres a second.

TYPE, SPOT = pl.col("type"), pl.col("spot")


def _as_one_team_sees(at: Point) -> Point:
    return turned(at, pl.col("team_id") != pl.col("team_id").min().over("match_id"))


def _with_spots(events: pl.DataFrame) -> pl.DataFrame:
    """The events that have a place. Those in a row at one place, such as the two sides of a duel, share a `spot`."""
    x, y = here = point("here")
    half, is_upfield = pl.col("half"), pl.col("start_x") > PITCH_LENGTH * 2 / 3
    moves_on = (metres(here, (x.shift(), y.shift())) > SAME_SPOT) | (half != half.shift())
    return (
        events.lazy()
        .with_row_index("row")
        .filter(pl.col("start_x").is_not_null(), ~TYPE.is_in(["stoppage", "dismissal"]))
        .select(
            *("row", "match_id", "seconds", "player_id"),
            *placed("here", _as_one_team_sees(point("start"))),
            *placed("to", _as_one_team_sees(point("end"))),
            half=pl.col("match_id") * 8 + pl.col("period"),
            is_restart=pl.col("restart").is_not_null(),
            # A shot's place is looked at more closely than any other.
            is_shot=TYPE.is_in(["shot", "own_goal", "save"]),
            # Nobody finds a team-mate half the pitch behind them from the final third. It is a keeper playing out.
            passes_far_back=(TYPE == "pass")
            & pl.col("success")
            & is_upfield
            & (pl.col("start_x") - pl.col("end_x") > PITCH_LENGTH / 2).fill_null(False),
            keeper_upfield=pl.col("by_keeper") & is_upfield,
        )
        .with_columns(spot=(moves_on | pl.col("is_restart")).fill_null(True).cum_sum())
        .with_columns(
            acts_at_next=pl.col("player_id").is_not_null() & (SPOT.shift(-1).over("player_id") == SPOT + 1)
        )
        .collect(engine="in-memory")
    )


def _stray_spots(rows: pl.DataFrame) -> pl.DataFrame:
    spots = (
        rows.set_sorted("spot")
        .group_by("spot", maintain_order=True)
        .agg(
            pl.col("half", "here_x", "here_y", "is_restart").first(),
            pl.col("is_shot", "keeper_upfield", "passes_far_back", "acts_at_next").any(),
            arrived=pl.col("seconds").first(),
            left=pl.col("seconds").last(),
        )
    )
    here, last, following = point("here"), point("last_here"), point("next_here")
    there, back = metres(last, here), metres(here, following)

    def is_impossible(distance: pl.Expr, seconds: pl.Expr) -> pl.Expr:
        return is_too_fast(distance / 1.5, seconds)

    return (
        spots.with_columns(pl.all().shift().name.prefix("last_"), pl.all().shift(-1).name.prefix("next_"))
        .filter(
            ~pl.col("is_restart") & ~pl.col("is_shot"),
            pl.col("last_half") == pl.col("next_half"),
            pl.min_horizontal(there, back) > SHORTEST_DETOUR,
            metres(last, following) < pl.max_horizontal(there, back),
        )
        .filter(
            (pl.col("last_acts_at_next") & is_impossible(there, pl.col("arrived") - pl.col("last_left")))
            | (there + back > FASTEST_BALL * (pl.col("next_arrived") - pl.col("last_left") + 2))
            | pl.col("passes_far_back")
            | (pl.col("acts_at_next") & is_impossible(back, pl.col("next_arrived") - pl.col("left")))
            | (
                pl.col("keeper_upfield")
                & (metres(last, turned(here)) + metres(turned(here), following) < there + back)
            )
        )
        .select("spot", stray_x="here_x", stray_y="here_y")
    )


def jumps(events: pl.DataFrame) -> pl.DataFrame:
    """For each team and half, how many of its `events` are out of the ball's reach from the one before."""
    x, y = here = _as_one_team_sees(point("start"))
    seconds = pl.col("seconds")
    is_jump = metres(here, (x.shift(), y.shift())) > FASTEST_BALL * ((seconds - seconds.shift()).abs() + 0.5)
    return (
        events.drop_nulls("start_x")
        .with_columns(is_jump=is_jump & (pl.col("period") == pl.col("period").shift()))
        .group_by("match_id", "period", "team_id", maintain_order=True)
        .agg(jumps=pl.sum("is_jump"), events=pl.len())
    )


def without_stray_points(events: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Takes events in match order, `with_keepers`. Also counts each match's `stray_points`.

    An event at a stray point loses its start, and a move into one loses its end.
    """
    rows = _with_spots(events)
    strays = _stray_spots(rows)
    at = rows.join(strays, on="spot")
    into = rows.join(strays.with_columns(SPOT - 1), on="spot").filter(
        metres(point("to"), point("stray")) <= SAME_SPOT
    )
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    mended = events.with_columns(
        *placed("start", point("start"), ~row.is_in(at["row"].implode())),
        *placed("end", point("end"), ~row.is_in(into["row"].implode())),
    )
    return mended, at.group_by("match_id").agg(
        stray_points=SPOT.n_unique(), by_keeper=pl.any("keeper_upfield")
    )
