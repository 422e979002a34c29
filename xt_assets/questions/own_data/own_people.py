"""Joining a user's frame of players to ours, by the rule that joins an imported list."""

from typing import Any

import polars as pl

from xt_assets.questions.answer import Caption, Listing
from xt_assets.questions.database import open_database
from xt_assets.questions.own_data.own_frames import column_names, column_of, is_pandas
from xt_resources.competitions import parse_season
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.sources.lists.player_sheets import MAX_ROWS, read_rows
from xt_resources.sources.lists.players import join_lists
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.storage.home import Home

_ADDED = {"player_id": pl.Int64, "joined_player": pl.String, "why": pl.String, "nearest": pl.String}


def _in_polars(frame: Any) -> pl.DataFrame:
    names = column_names(frame)
    if len(set(map(str, names))) < len(names):
        raise UsageError("The frame has two columns of one name. Keep one.")
    if not is_pandas(frame):
        return frame.lazy().collect()
    # A column of several kinds of value comes over as text.
    return pl.DataFrame(
        {
            str(name): pl.from_pandas(frame[name])
            if frame[name].dtype.kind == "M"
            else column_of(frame.rename(columns=str), str(name))
            for name in names
        }
    )


def _as_text(frame: pl.DataFrame, named: dict[str, str | None]) -> pl.DataFrame:
    """Give the frame as the reader of a spreadsheet would, with each named column under our name for it."""
    given = {ours: theirs for ours, theirs in named.items() if theirs is not None}
    for theirs in given.values():
        if theirs not in frame.columns:
            raise unknown("column", theirs, frame.columns)
    plain = [each for each in frame if not (each.dtype.is_nested() or each.dtype in (pl.Object, pl.Duration))]
    kept = [each for each in plain if each.name not in (*given, *given.values())]
    kept += [frame[theirs].alias(ours) for ours, theirs in given.items()]
    numbers = pl.int_range(1, frame.height + 1, eager=True).alias(ROW)
    return pl.DataFrame([*(each.cast(pl.String) for each in kept), numbers])


def join_players(home: Home, given: Any, season: str | None, **named: str | None) -> Listing:
    """Give the frame's rows in their order, each with our `player_id`, or with why it has none."""
    frame = _in_polars(given)
    if frame.height > MAX_ROWS:
        raise UsageError(f"The frame has over {MAX_ROWS:,} rows. Join its distinct players instead.")
    try:
        sheet = read_rows("The frame", _as_text(frame, named), season and parse_season(season), only_who=True)
    except UsageError:
        raise
    except XtError as error:
        raise UsageError(f"The frame cannot be joined: {error}.") from error
    if frame.height and not (sheet.ids or any(row.names for row in sheet.sought)):
        raise UsageError(
            "The frame has no column named player, and no ids. Name the column, as in player='Name'."
        )
    with open_database(home) as database:
        joiner = join_lists(home, database.query("from staging.season_squads").records()).joiner
    found = joiner.join(sheet)
    rows = [
        (None, None, why, joiner.nearest(row))
        if player_id is None
        else (player_id, joiner.roster.people[player_id].name, None, None)
        for row, (player_id, why) in zip(found.rows, found.joined, strict=True)
    ]
    added = pl.DataFrame(rows, _ADDED, orient="row")
    theirs = frame.rename({name: f"list_{name}" for name in _ADDED if name in frame.columns})
    caption = Caption(f"{added['player_id'].count():,} of {frame.height:,} rows are joined to a player")
    return Listing(theirs.hstack(added), caption)
