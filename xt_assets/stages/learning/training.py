"""A step's inputs, narrowed to the matches that train."""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from xt_assets.stages.step import Inputs
from xt_resources.competitions import Partition
from xt_resources.tables.matches import TRAINING_MATCHES
from xt_resources.tables.schema import Scope, Table


class _Training(Inputs):
    @cached_property
    def _listed(self) -> dict[Partition, list[int]]:
        seasons = super().read(TRAINING_MATCHES).group_by("league", "season").agg("match_id")
        return {Partition(league, season): ids for league, season, ids in seasons.rows()}

    def read(
        self, table: Table, columns: Sequence[str] | None = None, of: Partition | None = None
    ) -> pl.DataFrame:
        if table.scope is not Scope.SEASON or not self.partitions(table):
            return super().read(table, columns, of)
        if of is None:
            return pl.concat(self.read(table, columns, each) for each in self.partitions(table))
        rows = super().read(table, columns, of)
        # A tournament outside the pool is not listed, and trains its own matrix whole.
        return rows.filter(pl.col("match_id").is_in(self._listed[of])) if of in self._listed else rows


def in_training(inputs: Inputs) -> Inputs:
    """For a step that `trains_on` whole seasons and reads `training_matches`, which may list only part of one."""
    return _Training(**vars(inputs))
