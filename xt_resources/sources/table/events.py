"""A match's rows in the neutral table's words. SPADL is the same table under other names."""

import polars as pl

from xt_resources.names.spelling import word_key
from xt_resources.sources.table import words
from xt_resources.sources.table.clock import read_clock
from xt_resources.sources.table.pitch import read_places
from xt_resources.sources.tabular import layouts
from xt_resources.sources.tabular.cells import YES_OR_NO, Cells, as_id
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import ACTION_TYPES, FEET

MAX_NAME_LETTERS = 200
_MEANINGS = pl.DataFrame(
    [{"word": word, **meaning} for word, meaning in words.TYPES.items()], infer_schema_length=None
)
_ON_TARGET_OR_POST = ("goal", "saved", "post")
_NEVER_SUCCEED = ("shot", "own_goal", "dispossessed", "foul", "challenge")
_NEED_A_PLACE = ("pass", "carry", "dribble", "shot")
_NEED_A_PLAYER = ("substitution_off", "substitution_on", "dismissal", words.STARTER)
_NEED_NO_TEAM = ("stoppage", "period_end", words.PERIOD_START, words.OTHER)
# Seconds within which the next event still shows what became of a pass.
_SOON = 15

TYPE, OUTCOME, RESTART, TEAM = (pl.col(name) for name in ("type", "outcome", "restart", "team"))


def is_spadl(rows: Cells) -> bool:
    return bool(rows.find("period_id") and rows.find("time_seconds") and rows.find("type_id", "type_name"))


def read_names(rows: Cells, *columns: str) -> pl.Series:
    text = rows.text(*columns)
    rows.fault(
        text.str.len_chars() > MAX_NAME_LETTERS, f"which is over {MAX_NAME_LETTERS} letters long", text
    )
    # A shirt number may stand for a name.
    return text.str.normalize("NFC").str.replace_all(r"[\s\p{Cc}]+", " ").str.replace(r"^(\d+)[.,]0+$", "$1")


def _coded(rows: Cells, meanings: dict[str, str], spadl: tuple[str, ...], *names: str) -> pl.Series:
    """SPADL may have only the `_id` of a word."""
    if layouts.key(rows.find(*names) or "").endswith("id"):
        known = {word_key(word): meaning for word, meaning in meanings.items()}
        meanings = {str(at): known[word_key(word)] for at, word in enumerate(spadl)}
    return rows.word(meanings, *names)


def _what_happened(rows: Cells) -> pl.DataFrame:
    word = _coded(rows, words.TYPE_WORDS, words.SPADL_TYPES, *layouts.TYPE)
    rows.fault(word.is_null(), "it has no type")
    outcomes = ("outcome", "result", "result_name", "success", "successful", "result_id")
    outcome = _coded(rows, words.OUTCOMES, words.SPADL_RESULTS, *outcomes)
    body_part = _coded(
        rows, words.BODY_PARTS, words.SPADL_BODY_PARTS, "body_part", "bodypart_name", "bodypart_id"
    )
    is_foot = body_part.is_in(FEET)
    set_piece = rows.word(words.SET_PIECES, "set_piece", "restart").replace("", None)
    events = word.to_frame("word").join(_MEANINGS, on="word", how="left", maintain_order="left")
    is_direct = RESTART.is_in(["free_kick", "corner"]) & OUTCOME.is_in(_ON_TARGET_OR_POST)
    events = events.with_columns(
        pl.col("^is_.*$").fill_null(False),
        outcome=pl.coalesce(pl.when(OUTCOME == "goal").then(OUTCOME), outcome, OUTCOME),
        body_part=pl.coalesce("body_part", pl.when(is_foot).then(pl.lit("foot")).otherwise(body_part)),
        foot=pl.when(is_foot).then(body_part),
        restart=pl.when(TYPE.is_in(["pass", "shot"])).then(pl.coalesce("restart", set_piece)),
    ).with_columns(
        type=pl.when(OUTCOME == "own_goal").then(OUTCOME).when(is_direct).then(pl.lit("shot")).otherwise(TYPE)
    )
    is_no_shot = events.select((TYPE != "shot") & (TYPE != "own_goal") & (OUTCOME == "goal")).to_series()
    rows.fault(is_no_shot, "but only a shot can score. Give the shot a row of its own", rows.text(*outcomes))
    return events


def _without_made_up_dribbles(events: pl.DataFrame, made_up: pl.Series) -> pl.DataFrame:
    """socceraction fills gaps with dribbles, and makes one of each of Opta's recoveries, wherever the ball goes
    next. Our own rule recovers carries instead, unless the provider recorded them all."""
    is_dribble = TYPE == "dribble"
    are_few = (is_dribble & ~made_up).sum() < 0.25 * (TYPE == "pass").sum()
    kind = pl.when(is_dribble & made_up).then(pl.lit(words.OTHER))
    return events.with_columns(type=kind.when(is_dribble & are_few).then(pl.lit("recovery")).otherwise(TYPE))


def _pressed(rows: Cells) -> pl.Series:
    """People mark the actions that were pressed, and leave the others empty."""
    marks = rows.word(YES_OR_NO, "under_pressure")
    return marks.fill_null(False) if marks.count() else marks


def read_events(rows: Cells, inferred: list[str]) -> pl.DataFrame:
    """With names as they are typed, and places as they are drawn."""
    spadl = is_spadl(rows)
    events = _what_happened(rows)
    if (made_up := rows.text("original_event_id").is_null()).any() and not made_up.all():
        events = _without_made_up_dribbles(events, made_up)
    types = events["type"]
    events = events.hstack(read_clock(rows, types, inferred, is_spadl=spadl)).hstack(
        read_places(rows, inferred, is_spadl=spadl)
    )
    xg = rows.number("xg")
    rows.fault(~xg.is_between(0, 1), "but it must be from 0 to 1", rows.text("xg"))
    events = events.with_columns(
        rows.rows[ROW],
        team_name=read_names(rows, *layouts.TEAM[:-1]),
        player_name=read_names(rows, *layouts.PLAYER[:-1]).fill_null(read_names(rows, "player_name")),
        team=as_id(rows.text("team_id")),
        player=as_id(rows.text("player_id")).replace("0", None),
        replacement=read_names(rows, "replacement"),
        place=rows.word(words.PLACES, "position"),
        order=rows.number("action_id"),
        recorded_xg=xg,
        goal_y=rows.number("goal_y"),
        goal_z=rows.number("goal_z"),
        pass_height=pl.when(TYPE == "pass").then(rows.word(words.HEIGHTS, "pass_height")),
        under_pressure=_pressed(rows),
        provider_event_id=as_id(rows.text("provider_event_id", "event_id", "original_event_id")),
    )
    for column, needed in (("team", ~types.is_in(_NEED_NO_TEAM)), ("player", types.is_in(_NEED_A_PLAYER))):
        rows.fault(
            events[column].is_null() & events[f"{column}_name"].is_null() & needed, f"it has no {column}"
        )
    is_in_play = types.is_in(_NEED_A_PLACE) & events["restart"].ne_missing("penalty")
    rows.fault(events["start_x"].is_null() & is_in_play, "it has no x and y")
    return events


def check_cells(rows: Cells) -> None:
    """Raise `BadRows` for words and places that cannot be read. The rows may be of any number of matches."""
    _what_happened(rows)
    read_places(rows, [], is_spadl=False)
    rows.check()


def settled(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """Takes events in order, attacking right. What a row leaves empty is read from the next."""
    is_located = TYPE.is_in(ACTION_TYPES) & pl.col("start_x").is_not_null()
    has_end, is_shot = pl.col("end_x").is_not_null(), TYPE == "shot"

    def following(name: str) -> pl.Expr:
        return pl.when(is_located).then(name).shift(-1).backward_fill().over("period")

    is_soon = following("seconds") - pl.col("seconds") <= _SOON
    is_next_ours = following("team") == TEAM
    is_lost = (TYPE == "pass") & (is_soon & ~is_next_ours).fill_null(False)
    events = events.with_columns(
        type=pl.when(TYPE != "dribble")
        .then(TYPE)
        .when(has_end)
        .then(pl.lit("carry"))
        .otherwise(pl.lit("take_on"))
    ).with_columns(
        success=pl.when(TYPE.is_in(_NEVER_SUCCEED) & ~is_shot)
        .then(False)
        .when(OUTCOME.is_null() | ~TYPE.is_in([*ACTION_TYPES, "aerial", "duel"]))
        .then(~is_shot & ~is_lost)
        .otherwise(
            OUTCOME.is_in(["success", "goal"])
            | ((TYPE == "save") & (OUTCOME == "saved"))
            | ((TYPE == "block") & (OUTCOME == "blocked"))
        )
    )
    is_endless = TYPE.is_in(["pass", "carry"]) & pl.col("success") & ~has_end
    for words_, where in (
        (
            "passes with no outcome count as completed unless the other team is next on the ball",
            (TYPE == "pass") & OUTCOME.is_null(),
        ),
        (
            "moves with no end are taken to end at the team's next event, if that is soon, and otherwise get no value",
            is_endless,
        ),
    ):
        inferred += [words_] * events.select(where.any()).item()
    is_penalty = RESTART.eq_missing("penalty")
    moves = TYPE.is_in(["pass", "carry", "clearance"])
    return events.with_columns(
        *(
            pl.when(is_endless & is_soon & is_next_ours)
            .then(following(f"start_{axis}"))
            .when(moves)
            .then(f"end_{axis}")
            .alias(f"end_{axis}")
            for axis in "xy"
        ),
        *(pl.when(is_shot).then(name).alias(name) for name in ("recorded_xg", "goal_y", "goal_z")),
        start_x=pl.coalesce("start_x", pl.when(is_penalty).then(94.0)),
        start_y=pl.coalesce("start_y", pl.when(is_penalty).then(34.0)),
        is_offside=(TYPE == "pass") & OUTCOME.eq_missing("offside"),
        body_part=pl.when(RESTART.eq_missing("throw_in") | (TYPE == "claim"))
        .then(pl.lit("hand"))
        .otherwise("body_part"),
        shot_result=pl.when(~is_shot)
        .then(None)
        .when("success")
        .then(pl.lit("goal"))
        .when(OUTCOME.is_in(["saved", "blocked", "post", "off_target"]))
        .then(OUTCOME)
        .when((TYPE.shift(-1) == "save") & (TEAM.shift(-1) != TEAM))
        .then(pl.lit("saved")),
    )
