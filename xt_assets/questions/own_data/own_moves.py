"""What a user's own moves are worth under a matrix."""

from typing import Any, Literal, NamedTuple

import polars as pl

from xt_assets.questions.own_data.own_arrivals import arrivals_of, is_spadl
from xt_assets.questions.own_data.own_frames import column_of, numbers
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import zones_of
from xt_resources.errors import UsageError, unknown
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH
from xt_resources.text import slug

Coordinates = Literal["metres", "opta", "wyscout", "statsbomb"]


class Pitch(NamedTuple):
    length: float
    width: float
    starts_on_left: bool = False  # Whether y = 0 is the attack's left touchline.


PITCHES = {
    "metres": Pitch(PITCH_LENGTH, PITCH_WIDTH),
    "opta": Pitch(100, 100),
    "wyscout": Pitch(100, 100, starts_on_left=True),
    "statsbomb": Pitch(120, 80, starts_on_left=True),
}
_X, _Y = pl.col("start_x", "end_x"), pl.col("start_y", "end_y")
_ROUNDING = 1e-4  # Of single-precision numbers.
_SPADL_SHOTS = [11, 12, 13]


def _check_is_on(pitch: Pitch, points: pl.DataFrame) -> None:
    is_on = (each.is_between(-_ROUNDING, size + _ROUNDING) for each, size in ((_X, pitch[0]), (_Y, pitch[1])))
    off = points.with_row_index().filter(~pl.all_horizontal(*is_on))
    if off.height:
        at, *first = off.row(0)
        raise UsageError(
            f"{off.height} of {points.height} moves are off a {pitch.length:g} x {pitch.width:g} pitch, such as "
            f"row {at}: {tuple(first)}. Name their coordinates, or pass clip=True to move them onto its edge."
        )


def _check_direction(moves: Any, start_x: pl.Series) -> None:
    """SPADL has the away team attack the other way, which its shots give away."""
    if not is_spadl(moves):
        return
    sides = pl.DataFrame([column_of(moves, "game_id"), column_of(moves, "team_id"), start_x])
    shots = sides.filter(numbers(moves, "type_id", kind=pl.Int64)["type_id"].is_in(_SPADL_SHOTS))
    if (shots.group_by("game_id", "team_id").max()["start_x"] < PITCH_LENGTH / 2).any():
        raise UsageError(
            "A team here shoots only from its own half, as SPADL has the away team play right to left. "
            "Use spadl(left_to_right=True), or socceraction's play_left_to_right."
        )


def in_metres(moves: Any, coordinates: str, clip: bool) -> pl.DataFrame:
    """The four coordinates, on our pitch."""
    if slug(coordinates) not in PITCHES:
        raise unknown("coordinates", coordinates, PITCHES)
    pitch = PITCHES[slug(coordinates)]
    points = numbers(moves, "start_x", "start_y", "end_x", "end_y")
    if not clip:
        _check_is_on(pitch, points)
    across = pitch.width - _Y if pitch.starts_on_left else _Y
    points = points.select(_X * PITCH_LENGTH / pitch.length, (across * PITCH_WIDTH / pitch.width).name.keep())
    _check_direction(moves, points["start_x"])
    return points.with_columns(_X.clip(0, PITCH_LENGTH), _Y.clip(0, PITCH_WIDTH))


def rate_moves(matrix: XtMatrix, moves: Any, coordinates: str = "metres", clip: bool = False) -> pl.Series:
    """The xT where each ends less that where it starts. Null where either is unknown."""
    points = in_metres(moves, coordinates, clip)
    arrivals = arrivals_of(moves if matrix.by_arrival is not None else points, points.height)
    start, end = (
        matrix.worth(zones_of(points, matrix.zones, at), arrivals[f"{at}_arrival"]) for at in ("start", "end")
    )
    return pl.Series("xt", end - start, nan_to_null=True)
