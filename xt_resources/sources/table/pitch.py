"""From a table's own pitch to ours: 105 by 68 metres, with each team attacking towards 105."""

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.table.words import DIRECTIONS, Y_FROM
from xt_resources.sources.tabular import layouts
from xt_resources.sources.tabular.cells import Cells
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

ASSUMED_PITCH = f"its pitch is taken to be {PITCH_LENGTH:g} by {PITCH_WIDTH:g}"
_PLACES = {
    "start_x": layouts.X,
    "start_y": layouts.Y,
    "end_x": ("end_x", "x2", "x_end", "to_x"),
    "end_y": ("end_y", "y2", "y_end", "to_y"),
}
_OVER_THE_LINE = 0.05  # Of the pitch. A corner is taken, and a pass may end, just outside it.

TYPE, X = pl.col("type"), pl.col("start_x")


def read_places(rows: Cells, inferred: list[str], *, is_spadl: bool) -> pl.DataFrame:
    """In metres, as the table draws them."""
    places = {}
    for axis, name, metres in (("x", "pitch_length", PITCH_LENGTH), ("y", "pitch_width", PITCH_WIDTH)):
        stated = rows.number(name)
        rows.fault(stated <= 0, "but it must be above 0", rows.text(name))
        size = stated.backward_fill().fill_null(metres)
        inferred += [ASSUMED_PITCH] * (stated.null_count() == len(rows) and not is_spadl)
        for column in (f"start_{axis}", f"end_{axis}"):
            share = rows.number(*_PLACES[column]) / size
            is_outside = ~share.is_between(-_OVER_THE_LINE, 1 + _OVER_THE_LINE)
            cause = f"which is off a pitch from 0 to {size[0]:g}. State yours in the column {name}"
            rows.fault(is_outside, cause, rows.text(*_PLACES[column]))
            places[column] = share.clip(0, 1) * metres
    for end in ("start", "end"):
        x, y = (_PLACES[f"{end}_{axis}"][0] for axis in "xy")
        rows.fault(
            places[f"{end}_x"].is_null() != places[f"{end}_y"].is_null(), f"it has only one of {x} and {y}"
        )
    from_top = (rows.word(Y_FROM, "y_from") == "top").fill_null(False)
    ys = pl.col("start_y", "end_y")
    return pl.DataFrame(places).with_columns(
        pl.when(from_top).then(PITCH_WIDTH - ys).otherwise(ys).name.keep()
    )


def _seem_to_attack_left() -> pl.Expr:
    attacks = (TYPE == "shot") | pl.col("is_cross") | pl.col("restart").eq_missing("corner")
    defends = TYPE.is_in(["clearance", "save", "claim"]) | pl.col("restart").eq_missing("goal_kick")
    return ((attacks.cast(pl.Int8) - defends.cast(pl.Int8)) * (X - PITCH_LENGTH / 2)).sum() < 0


def spadl_home_team(events: pl.DataFrame) -> str | None:
    """SPADL's home team plays left to right, unless both have been made to."""
    teams = events.drop_nulls("team").group_by("team").agg(left=_seem_to_attack_left())
    return teams.filter(~pl.col("left"))["team"][0] if sorted(teams["left"]) == [False, True] else None


def home_team_by_direction(rows: Cells, events: pl.DataFrame, teams: list[str]) -> str | None:
    """Return the team that plays the way the table says the home team does, if it says so and the play shows it."""
    if not rows.word(DIRECTIONS, "direction", "attacking_direction").str.starts_with("home").any():
        return None
    fitting = [
        team
        for team in teams
        if not attacking_right(rows, events, team, is_spadl=False).select(_seem_to_attack_left()).item()
    ]
    return fitting[0] if len(fitting) == 1 else None


def attacking_right(rows: Cells, events: pl.DataFrame, home: str, *, is_spadl: bool) -> pl.DataFrame:
    stated = rows.word(DIRECTIONS, "direction", "attacking_direction").backward_fill()
    direction = pl.lit(stated)
    as_home_starts = (pl.col("team") == home) == (pl.col("period") % 2 == 1)
    goes_left = (
        pl.when(direction.is_null() & is_spadl)
        .then(_seem_to_attack_left().over("team"))
        .when(direction.str.starts_with("home"))
        .then(as_home_starts == (direction == "home_starts_left"))
        .otherwise(direction.eq_missing("left"))
    )
    return events.with_columns(
        pl.when(goes_left).then(size - pl.col(name)).otherwise(name).alias(name)
        for name, size in zip(_PLACES, (PITCH_LENGTH, PITCH_WIDTH) * 2, strict=True)
    )


def check_direction(events: pl.DataFrame) -> None:
    """One long shot may be true. A team that does most of its attacking at its own end is drawn another way."""
    attacks = events.filter((TYPE == "shot") | pl.col("restart").eq_missing("corner"), X.is_not_null())
    is_wrong = X < PITCH_LENGTH / 2
    halves = attacks.filter(is_wrong, is_wrong.mean().over("team", "period") > 0.5)
    # Nobody shoots from their own box.
    if halves.height > 1 or halves.filter(X < PITCH_LENGTH / 4).height:
        raise XtError(
            f"shots or corners are taken in the team's own half, as in row {halves[ROW][0]}. Check pitch_length, and "
            "say which way the teams play in the column direction: right, left, home starts right or home starts left"
        )
