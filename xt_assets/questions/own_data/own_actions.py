"""What a user's own actions are worth under the reference models, with no home."""

from functools import cache
from typing import Any

import polars as pl

from xt_assets.questions.matrices.matrix import reference
from xt_assets.questions.own_data.own_arrivals import is_spadl
from xt_assets.questions.own_data.own_frames import column_names, column_of, flags, numbers, words
from xt_assets.questions.own_data.own_moves import in_metres
from xt_assets.stages.actions.possessions import TYPE, changed, with_open_play, with_possessions
from xt_assets.stages.goals_added import credit
from xt_assets.stages.goals_added.ratings import turns_of
from xt_assets.stages.goals_added.states import with_states
from xt_assets.stages.learning.reference import Reference
from xt_assets.stages.shots.features import shot_features
from xt_assets.stages.shots.model import value_shots
from xt_assets.stages.threat.moves import with_outcomes
from xt_assets.stages.threat.values import with_values
from xt_resources.errors import UsageError
from xt_resources.frames import polars_schema
from xt_resources.sources.table import words as spelling
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import ACTION_TYPES, FEET, RESTARTS, SITUATIONS

VALUES = ("xt", "xg", "goals_added")
_NEEDED = ("team_id", "seconds", "type", "success")
_FLAGS = ("is_cross", "is_long_ball", "is_through_ball")
_WORDS = {"restart": RESTARTS, "body_part": spelling.BODY_PARTS, "situation": SITUATIONS}


def _from_spadl(frame: Any) -> pl.DataFrame:
    ids = numbers(frame, "type_id", "result_id", "bodypart_id", "period_id", kind=pl.Int64)

    def named(column: str, names: tuple[str, ...]) -> pl.Expr:
        return pl.col(column).replace_strict(dict(enumerate(names)), default=None)

    result = named("result_id", spelling.SPADL_RESULTS)
    return ids.select(
        match_id=column_of(frame, "game_id"),
        team_id=column_of(frame, "team_id"),
        period="period_id",
        seconds=numbers(frame, "time_seconds").to_series(),
        type=pl.when(result == "owngoal")
        .then(pl.lit("own_goal"))
        .otherwise(named("type_id", spelling.SPADL_TYPES)),
        success=result.eq_missing("success"),
        body_part=named("bodypart_id", spelling.SPADL_BODY_PARTS),
    )


def _from_ours(frame: Any) -> pl.DataFrame:
    held = column_names(frame)
    if missing := [name for name in _NEEDED if name not in held]:
        raise UsageError(
            f"The frame has no {', '.join(missing)}. It needs {', '.join(_NEEDED)}, or to be SPADL."
        )
    return pl.DataFrame(
        [
            *(column_of(frame, name) for name in ("match_id", "team_id") if name in held),
            *numbers(frame, *(name for name in ("period", "seconds") if name in held)),
            words(frame, "type", spelling.TYPE_WORDS),
            *(flags(frame, name) for name in ("success", *_FLAGS) if name in held),
            *(words(frame, name, allowed) for name, allowed in _WORDS.items() if name in held),
        ]
    )


def _meant(column: str) -> pl.Expr:
    """What a type such as `corner` says of that column."""
    meanings = {word: spelling.TYPES[name].get(column) for word, name in spelling.TYPE_WORDS.items()}
    return TYPE.replace_strict(meanings, default=None)


def as_actions(frame: Any, coordinates: str, clip: bool) -> pl.DataFrame:
    """Give a user's frame every column of `actions`, with its row's number as `action_no`."""
    points = in_metres(frame, coordinates, clip)
    given = (_from_spadl if is_spadl(frame) else _from_ours)(frame).hstack(points)
    for name in ("team_id", "seconds"):
        if given[name].has_nulls():
            raise UsageError(f"Row {given[name].is_null().arg_max()} has no {name}.")
    unsaid = {
        name: pl.lit(False if kind == pl.Boolean else None, kind)
        for name, kind in polars_schema(ACTIONS).items()
        if name not in given.columns
    }
    actions = (
        given.with_columns(**unsaid)
        .with_columns(
            pl.col("match_id", "team_id").rank("dense").fill_null(0).cast(pl.Int64),
            *(pl.col(name) | _meant(name).fill_null(False) for name in _FLAGS),
            pl.col("period").fill_null(1),
            pl.col("body_part").replace(spelling.BODY_PARTS).replace(list(FEET), "foot"),
            pl.col("success") | _meant("outcome").eq_missing("goal"),
            action_no=pl.int_range(pl.len()),
            restart=pl.coalesce("restart", _meant("restart")),
            type=_meant("type").replace("dribble", "carry"),
        )
        .filter(TYPE.is_in(ACTION_TYPES))
        .sort("match_id", "period", maintain_order=True)
    )
    _check_is_play(actions)
    # Goals added needs only to tell the sides apart.
    actions = actions.with_columns(is_home=pl.col("team_id") == pl.col("team_id").min().over("match_id"))
    return with_open_play(with_possessions(actions))


def _check_is_play(actions: pl.DataFrame) -> None:
    if actions.select((pl.col("team_id").n_unique().over("match_id") > 2).any()).item():
        raise UsageError("A match here has more than two teams. Give each match its match_id.")
    # A provider's clock may run back a little between two records of one moment.
    if (back := actions.filter(pl.col("seconds").diff() < -60, ~changed("match_id", "period"))).height:
        raise UsageError(
            f"The clock runs back at row {back['action_no'][0]}. Put the actions in order, each with its period."
        )


@cache
def _models() -> tuple[Any, ...]:
    return reference().values, Reference.of("xg").parts(), Reference.of("goals_added").parts()


def value_actions(frame: Any, coordinates: str = "metres", clip: bool = False) -> pl.DataFrame:
    """Each of `VALUES` for each row, as a home with no matches of its own to learn from would give them."""
    (matrix, xg, state_values), key = _models(), ["match_id", "action_no"]
    actions = as_actions(frame, coordinates, clip)
    valued = actions.join(value_shots(xg, shot_features(actions)), on=key, how="left", maintain_order="left")
    marked = with_states(valued).with_columns(
        is_keeper=TYPE.is_in(["save", "claim"]), xpass=pl.lit(None, pl.Float64), psxg=pl.lit(None, pl.Float64)
    )
    added = pl.repeat(None, actions.height, dtype=pl.Float64, eager=True)
    if marked["is_state"].any():
        turns = turns_of(state_values, marked)
        added = credit.action_values(turns, credit.credit(turns))["goals_added"]
    valued = valued.with_columns(xt=with_values(with_outcomes(actions), matrix)["xt"], goals_added=added)
    rows = pl.select(action_no=pl.int_range(numbers(frame, "start_x").height))
    return rows.join(valued, on="action_no", how="left", maintain_order="left").select(VALUES)
