"""What the less complete layouts of WhoScored's events leave out or spell differently, put in the usual form."""

import re

import polars as pl

from xt_resources.ids import number_of
from xt_resources.names.spelling import word_key
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.cells import Cells, as_id, as_number
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.whoscored.tables.codes import QUALIFIERS, TYPES

NO_QUALIFIERS = (
    "it has no qualifiers: restarts and own goals are told by where they happen, and crosses, headers, blocked "
    f"shots and assists cannot be known, {flags.NO_LESSON}"
)
_HIGHEST_SHIRT = 99
_DEAD_BALL_SECONDS = 5

CODE, X, Y = pl.col("code"), pl.col("x"), pl.col("y")


def qualifiers_as_text(rows: Cells) -> pl.Series:
    """Return each row's qualifiers as one bracketed text, from a column of them or from a column for each field."""
    if rows.find("qualifiers"):
        text = rows.text("qualifiers")
        return (
            ("[" + text + "]")
            .zip_with(text.str.contains(r"""^\{['"][tv]""").fill_null(False), text)
            .alias(text.name)
        )
    found = (
        re.fullmatch(r"qualifiers(\d+)type(value|displayname)?", key(name)) for name in rows.rows.columns
    )
    items = []
    for number in sorted({int(each[1]) for each in found if each}):
        kind = rows.text(*(f"qualifiers{number}type{field}" for field in ("value", "displayname", "")))
        code = as_id(kind).replace({name: str(code) for name, code in QUALIFIERS.items()})
        value = rows.text(f"qualifiers{number}value").str.replace_all(r"[^\d., -]", "").fill_null("")
        items.append(pl.when(code.str.contains(r"^\d+$")).then(pl.format("{}: '{}'", code, value)))
    if not items:
        return rows.text("qualifiers")
    return pl.select(
        qualifiers="{" + pl.concat_str(items, separator=", ", ignore_nulls=True) + "}"
    ).to_series()


def _ids_of(names: pl.Series) -> pl.Series:
    ids = {name: number_of(f"whoscored {word_key(name)}") for name in names.drop_nulls().unique()}
    return names.replace_strict(ids, default=None, return_dtype=pl.Int64)


def _are_names(text: pl.Series) -> bool:
    return 2 * as_number(text).count() < text.count()


def team_ids(rows: Cells, column: str = "team_id") -> pl.Series:
    """Return the teams' ids. People often replace them with the teams' names, from which ids are then made."""
    return _ids_of(text) if _are_names(text := rows.text(column)) else rows.whole(column)


def teams_and_players(rows: Cells, inferred: list[str]) -> dict[str, pl.Series]:
    """Return each row's ids and names, wherever the table keeps them."""
    team_id, team = team_ids(rows), rows.text("team", "team_name")
    if has_named_teams := _are_names(rows.text("team_id")):
        team = rows.text("team_id")
    for side in ("home", "away"):
        name = rows.text(f"{side}_team_name", f"{side}_team")
        team = team.fill_null(
            pl.select(pl.when(team_id == team_ids(rows, f"{side}_team_id")).then(name)).to_series()
        )
    player, typed = rows.text("player", "player_name", "name"), rows.text("player_id")
    club = team.fill_null("Team " + team_id.cast(pl.String))
    if _are_names(typed):
        player_id, player = _ids_of(club + " " + typed), typed
    elif has_named_teams and (as_number(typed).max() or 0) <= _HIGHEST_SHIRT:  # type: ignore[operator]
        shirt = club + " " + rows.whole("player_id").replace(0, None).cast(pl.String)
        player_id, player = _ids_of(shirt), player.fill_null(shirt)
    else:
        player_id = rows.whole("player_id")
    if has_named_teams or _are_names(typed):
        inferred.append("it lacks some of the site's ids, which are made from the names")
    return {"team_id": team_id, "team": team, "player_id": player_id, "player": player}


def with_qualifiers_by_place(events: pl.DataFrame) -> pl.DataFrame:
    """Give events that have no qualifiers those that their places, and the events before them, show."""
    is_pass = CODE.is_in([TYPES["Pass"], TYPES["OffsidePass"]])
    is_shot = CODE.is_between(TYPES["MissedShots"], TYPES["Goal"])
    stops = [TYPES[name] for name in ("Foul", "OffsidePass")]
    last = pl.when(is_pass | is_shot | CODE.is_in(stops)).then(CODE).shift().forward_fill().over("period")
    is_wide, is_free_kick = (Y - 50).abs(), last.is_in(stops)
    # A goalkeeper who has the ball in play is seen to pick it up or to be passed to.
    clock, team = pl.col("minute") * 60 + pl.col("second"), pl.col("team_id")
    last_team, since = (pl.when(X > 0).then(each).shift().forward_fill() for each in (team, clock))
    is_goal_kick = (X <= 6) & (is_wide <= 15) & (last_team != team) & (clock - since >= _DEAD_BALL_SECONDS)
    mark = (
        pl.when(CODE.eq(TYPES["Goal"]) & (X < 25))
        .then(QUALIFIERS["OwnGoal"])
        .when(is_shot & is_free_kick)
        .then(
            pl.when(X.is_between(88, 89), is_wide < 1)
            .then(QUALIFIERS["Penalty"])
            .otherwise(QUALIFIERS["DirectFreekick"])
        )
        .when(is_pass & is_free_kick)
        .then(QUALIFIERS["FreekickTaken"])
        .when(is_pass & (X >= 99) & (is_wide >= 49))
        .then(QUALIFIERS["CornerTaken"])
        .when(is_pass & (is_wide >= 50))
        .then(QUALIFIERS["ThrowIn"])
        .when(is_pass & is_goal_kick)
        .then(QUALIFIERS["GoalKick"])
    )
    return events.with_columns(qualifiers=pl.concat_list(mark.cast(pl.Int32)).list.drop_nulls())
