"""A file in `raw/` for each match: its rows as they were given, and what was read from them."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.tabular.cells import Cells


RULES = 4


class MatchDetails(msgspec.Struct):
    kickoff: datetime | None
    home_team_id: str
    home_team: str
    away_team_id: str
    away_team: str
    home_goals: int
    away_goals: int
    given_id: str | None
    label: str | None  # What the table calls the match.
    file_name: str
    inferred: list[str]
    kicks: list[tuple[str, bool]] = []  # Of a shoot-out, in order: the team, and whether it scored.


class Stored(msgspec.Struct, omit_defaults=True):
    about: MatchDetails
    events: msgspec.Raw  # In the neutral table's columns.
    lineups: msgspec.Raw
    rows: str  # As CSV.
    # The `RULES` that its rows were read by. A build reads them again if those have changed since.
    rules: int = 0
    pieces: list["Stored"] = []  # The parts that it was joined from, each as it was given.


def decode(content: bytes) -> Stored:
    try:
        return msgspec.json.decode(content, type=Stored)
    except msgspec.DecodeError as error:
        raise XtError("it is damaged") from error


def stored_rows(match: Stored) -> "Cells":
    from xt_resources.sources.tabular.cells import Cells  # It brings Polars.

    return Cells.from_given(match.rows)


def stored(raw: Raw, partition: Partition, ids: Iterable[int]) -> Iterator[tuple[int, Stored | None]]:
    """Give each of these matches with its id, or None for a file that is damaged."""
    for number in ids:
        try:
            yield number, decode(raw.read(partition, f"{number}.json"))
        except XtError:
            yield number, None
