"""`xt import --source players`: a user's own facts about players."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError
from xt_resources.names.roster import Roster
from xt_resources.sources.contract import event_source
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.lists.importing import ListKind
from xt_resources.sources.lists.kept import KeptList, kept_lists
from xt_resources.sources.lists.player_joins import JoinedSheet, ListJoiner
from xt_resources.sources.lists.player_sheets import read_sheets
from xt_resources.storage.home import Home
from xt_resources.tables.players import SEASON_SQUADS

SOURCE = "players"
SQUAD_COLUMNS = ["season", *SEASON_SQUADS.names]
_MOST_SHOWN = 10


class JoinedLists(NamedTuple):
    joiner: ListJoiner  # It knows the lists' corrections and ids.
    sheets: list[tuple[KeptList, JoinedSheet]]  # The earliest first.
    problems: list[str]  # Of kept files that can no longer be read.


def join_lists(home: Home, squads: Iterable[Mapping[str, Any]]) -> JoinedLists:
    """Join all the home's lists to the players in `squads`, which are rows with the `SQUAD_COLUMNS`."""
    sheets, problems = [], []
    for kept in kept_lists(home, SOURCE):
        try:
            sheets += [(kept, each) for each in read_sheets(kept.open(home), kept.partition.season or None)]
        except XtError as error:
            problems.append(f"The {kept} is left out, as {error}.")
    source = event_source(home)
    joiner = ListJoiner(Roster(squads), source.name if source else None, (each for _, each in sheets))
    return JoinedLists(joiner, [(kept, joiner.join(each)) for kept, each in sheets], problems)


def summary(sheet: JoinedSheet) -> str:
    joined = sum(each.player_id is not None for each in sheet.joined)
    rest = " xt players --unplaced lists the rest." if sheet.unplaced else ""
    if not sheet.our_ids and "list_player_id" in sheet.sheet.ids:
        rest += " Its player_id does not have our ids, so it is kept as the fact list_player_id."
    return f"{sheet.sheet.label}: {joined:,} of {len(sheet.joined):,} rows are joined to a player.{rest}"


def _examine(home: Home, file: Incoming, typed: Partition) -> tuple[Partition, list[str]]:
    if typed.league:
        raise UsageError("a list of players is for every league; leave out --league")
    notices = []
    for sheet in read_sheets(file, typed.season or None):
        if not sheet.columns:
            raise XtError("it has only names and clubs, and no facts or ids")
        named = ", ".join(f"{column.name} ({column.kind})" for column, _ in sheet.columns)
        named = named.replace("list_player_id (text)", "ids")
        notices += [f"{sheet.label} has {named}.", *sheet.notices]
    return typed, notices


def _report(home: Home, taken: Sequence[KeptList]) -> list[str]:
    """Say how the new lists join the players of the last build, if there was one."""
    squads = [
        row
        for partition in home.lake.partitions(SEASON_SQUADS)
        if home.lake.stamp(SEASON_SQUADS, partition)
        for row in home.lake.read(SEASON_SQUADS, partition, SQUAD_COLUMNS).iter_rows(named=True)
    ]
    if not squads:
        return ["The next build joins the rows to the players of your matches."]
    lists, notices = join_lists(home, squads), []
    for sheet in (sheet for kept, sheet in lists.sheets if kept in taken):
        notices.append(summary(sheet).replace("xt players", "After xt build, xt players"))
        for at in sheet.unplaced[:_MOST_SHOWN]:
            row, why = sheet.rows[at], sheet.joined[at].why
            who = ", ".join(each[:60] for each in (*row.names[:1], row.team) if each)
            near = f" Nearest: {nearest}." if (nearest := lists.joiner.nearest(row)) else ""
            notices.append(f"  Row {sheet.sheet.numbers[at]}{f' ({who})' if who else ''}: {why}.{near}")
    return notices


KIND = ListKind(_examine, _report)
