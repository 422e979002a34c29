"""The names that the search box finds."""

from collections.abc import Iterator

import polars as pl

from xt_assets.questions.database import Database
from xt_assets.questions.queries import read
from xt_assets.report.parts import HOME, Data, PartScope, part
from xt_resources.names.team_spellings import spellings

_FULL_NAMES = """
select player_id, list(distinct full_name order by full_name) from appearances
where full_name <> player
group by player_id
order by player_id
"""


@part(HOME)
def names(database: Database, scope: PartScope) -> Iterator[Data]:
    everyone = database.frame(read("everyone")).with_columns(pl.col("minutes").round().cast(int))
    teams = sorted(set(everyone.filter(kind="team")["name"].drop_nulls()))
    yield Data(
        "search/all",
        {
            "names": everyone,
            "full_names": database.query(_FULL_NAMES).rows,
            "spellings": [(team, others) for team in teams if (others := spellings([team]))],
        },
    )
