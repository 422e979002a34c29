"""What the user's own lists say of our players, and which of their rows are no one's."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl

from xt_assets.stages.players.facts import FACT_COLUMNS
from xt_resources.frames import polars_schema
from xt_resources.sources.lists.fact_columns import is_id
from xt_resources.sources.lists.players import JoinedLists
from xt_resources.tables.players import PLAYER_FACTS, UNPLACED_PLAYERS

# These do not change from one season to the next.
_TIMELESS = ("birth_date", "foot", "height", "nationality")


def _one_kind(kinds: set[str]) -> str:
    """Lists that differ on whether a fact is a number, a day or text leave it as text."""
    return min(kinds) if len(kinds) == 1 or kinds == {"money", "number"} else "text"


def listed_facts(lists: JoinedLists, note: Callable[[str], None]) -> pl.DataFrame:
    """Give the lists' rows of `player_facts`. A later value outranks an earlier, and an empty cell changes nothing.

    A value for no season in particular outranks the earlier values of every season.
    """
    values: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
    kinds: dict[str, set[str]] = defaultdict(set)
    currencies: dict[str, set[str]] = defaultdict(set)
    for _, joined in lists.sheets:
        disputed: set[int] = set()
        for column, cells in joined.sheet.columns:
            if column.name == joined.our_ids or not any(cells):
                continue
            kinds[column.name].add(column.kind)
            currencies[column.name].update(column.currency)
            is_timeless, seen = column.name in _TIMELESS or is_id(column.name), dict[tuple[int, str], str]()
            for row, (player_id, _), value in zip(joined.rows, joined.joined, cells, strict=True):
                if player_id is None or value is None:
                    continue
                season = "" if is_timeless else row.season or ""
                if seen.setdefault((player_id, season), value) != value:
                    disputed.add(player_id)
                if not season:
                    values[player_id, column.name].clear()
                values[player_id, column.name][season] = value
        if disputed:
            example = lists.joiner.roster.people[min(disputed)].name
            note(
                f"{joined.sheet.label}: where a player has rows that differ, the last counts. "
                f"Such players: {len(disputed)}, among them {example}."
            )
    for fact in kinds:
        if len(currencies[fact]) > 1:
            note(
                f"Your lists give {fact} in {' and '.join(sorted(currencies[fact]))}, and it is not converted."
            )
        if len(kinds[fact]) > 1 and _one_kind(kinds[fact]) == "text":
            note(f"Your lists give {fact} as {' and as '.join(sorted(kinds[fact]))}, so it counts as text.")
    rows = [
        (player_id, fact, "list", season, _one_kind(kinds[fact]), value)
        for (player_id, fact), by_season in values.items()
        for season, value in by_season.items()
    ]
    return pl.DataFrame(
        rows, {name: polars_schema(PLAYER_FACTS)[name] for name in FACT_COLUMNS}, orient="row"
    )


def unplaced_rows(lists: JoinedLists) -> pl.DataFrame:
    """Give the rows of `unplaced_players`. Of a file that was imported again, only its latest copy has any."""
    latest = {(kept.partition, joined.sheet.label): (kept, joined) for kept, joined in lists.sheets}
    rows = [
        (
            *(kept.number, joined.sheet.label, joined.sheet.numbers[at]),
            *(next(iter(row.names), None), row.team, joined.joined[at].why, lists.joiner.nearest(row)),
        )
        for kept, joined in latest.values()
        for at in joined.unplaced
        for row in [joined.rows[at]]
    ]
    return pl.DataFrame(rows, polars_schema(UNPLACED_PLAYERS), orient="row")
