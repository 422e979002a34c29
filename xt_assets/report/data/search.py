"""The names that the search box finds."""

from collections.abc import Iterator

import polars as pl

from xt_assets.questions.database import Database
from xt_assets.questions.queries import read
from xt_assets.report.parts import HOME, Data, PartScope, part


@part(HOME)
def names(database: Database, scope: PartScope) -> Iterator[Data]:
    yield Data(
        "search/all", database.frame(read("everyone")).with_columns(pl.col("minutes").round().cast(int))
    )
