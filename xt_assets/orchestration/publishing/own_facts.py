"""The columns of `players` that come from the user's own lists, and so differ from home to home."""

import duckdb

from xt_resources.tables.players import FACT_TYPES, PLAYERS

_COLUMNS = "select column_name from (describe main.players)"
_KINDS = "select distinct fact, kind from player_facts where not list_contains($ours, fact) order by fact"
_LATEST = """
select player_id, map_from_entries(list((fact, value))) as facts
from player_facts where precedence = 1 group by player_id
"""


def drop_own_facts(connection: duckdb.DuckDBPyConnection) -> None:
    for (name,) in connection.sql(_COLUMNS).fetchall()[len(PLAYERS.columns) :]:
        connection.execute(f'alter table main.players drop column "{name}"')


def add_own_facts(connection: duckdb.DuckDBPyConnection) -> None:
    """Add a column for each further fact, with its latest value. A fact's name has only letters, digits and `_`."""
    if not (kinds := connection.execute(_KINDS, {"ours": PLAYERS.names}).fetchall()):
        return
    for name, kind in kinds:
        connection.execute(
            f'alter table main.players add column "{name}" {FACT_TYPES[kind]}; '
            f"comment on column main.players.\"{name}\" is 'From your lists.'"
        )
    values = ", ".join(
        f"\"{name}\" = try_cast(latest.facts['{name}'] as {FACT_TYPES[kind]})" for name, kind in kinds
    )
    connection.execute(
        f"update main.players set {values} from ({_LATEST}) as latest where latest.player_id = players.player_id"
    )
