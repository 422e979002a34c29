"""Counting what happens from each zone. Counts add up, so seasons, hold-outs and resamples are all sums."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from xt_assets.stages.threat.moves import IS_SHOT, TYPE, is_counted, zones_of
from xt_resources.settings.models import Recipe

if TYPE_CHECKING:
    from scipy.sparse import coo_array

# What an action came to. The first three have a second zone.
MOVED = 0  # The team kept the ball, and it went there.
LOST = 1  # The opponent played on from there, in their direction of play.
STRAYED = 2  # Where a failed move ended; counted besides its loss, and only if a recipe follows it.
STOPPED = 3  # The move did not keep the ball, yet handed the opponent nothing.
SHOT = 4
GOAL = 5  # Counted besides the shot.
XG = 6  # Not a count, but it adds up like one.
ACTIONS = (MOVED, LOST, STOPPED, SHOT)  # Every action is exactly one of these.


@dataclass(frozen=True)
class CellNumbers:
    """Numbers each zone, outcome and second zone as one integer."""

    zones: int

    def pack(self, zone: np.ndarray, outcome: np.ndarray | int, to_zone: np.ndarray | int = 0) -> np.ndarray:
        return (np.asarray(outcome, dtype=np.int64) * self.zones + zone) * self.zones + to_zone

    def unpack(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return cells // self.zones % self.zones, cells // self.zones**2, cells % self.zones


@dataclass(frozen=True)
class Counts:
    """A row of `values` for each of the sorted `cells`, and a column for each weighting of the matches."""

    cells: np.ndarray
    values: np.ndarray

    @classmethod
    def none(cls) -> "Counts":
        return cls(np.zeros(0, dtype=np.int64), np.zeros((0, 1), dtype=np.float32))

    def __add__(self, other: "Counts") -> "Counts":
        """A single column is added to every column of the other."""
        wider, narrower = sorted(
            (self, other), key=lambda c: (c.values.shape[1], c.values.itemsize, len(c.cells))
        )[::-1]
        if not len(narrower.cells):
            return wider
        # Both are sorted, which makes this ten times as quick as `union1d`.
        both = np.sort(np.concatenate([self.cells, other.cells]), kind="stable")
        cells = both[np.diff(both, prepend=-1) != 0]
        values = np.zeros((len(cells), wider.values.shape[1]), dtype=wider.values.dtype)
        values[cells.searchsorted(wider.cells)] = wider.values
        values[cells.searchsorted(narrower.cells)] += narrower.values
        return Counts(cells, values)


def count_zones(actions: pl.DataFrame, recipe: Recipe) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of `zone_counts` and `zone_shots` for one recipe, from actions `with_outcomes`."""
    zones, cells = recipe.layout, CellNumbers(len(recipe.layout))
    ends = {f"end_{axis}": pl.col(f"end_{axis}") for axis in "xy"}
    if recipe.loss_after_move:
        # The chain goes on from where the team next acts, so that no threat leaks away between two actions.
        ends = {name: pl.when("continues").then(name.replace("end", "next")).otherwise(name) for name in ends}
    counted = (
        actions.lazy()
        .filter(is_counted(recipe))
        .select(
            *("match_id", "action_no", "success", "start_x", "start_y", "lost_x", "lost_y"),
            **ends,
            kept=pl.col("continues" if recipe.loss_after_move else "success"),
            is_shot=IS_SHOT,
            is_take_on=TYPE == "take_on",
        )
        .collect()
    )
    start, end, lost = (zones_of(counted, zones, point) for point in ("start", "end", "lost"))
    success, kept, is_shot, is_take_on = (
        counted[name].to_numpy() for name in ("success", "kept", "is_shot", "is_take_on")
    )
    end = np.where((end < 0) & is_take_on, start, end)
    kept, failed = kept & ~is_shot, ~kept & ~is_shot
    outcomes: dict[int, tuple[np.ndarray, np.ndarray | int]] = {
        MOVED: (kept & (end >= 0), end),
        LOST: (failed & (lost >= 0), lost),
        STRAYED: (failed & (end >= 0) & (recipe.failed_move == "moves_ball"), end),
        STOPPED: (failed & (lost < 0), 0),
        SHOT: (is_shot, 0),
        GOAL: (is_shot & success, 0),
    }
    match_ids, match = np.unique(counted["match_id"].to_numpy(), return_inverse=True)
    keys = [(match << 32 | cells.pack(start, outcome, to))[rows] for outcome, (rows, to) in outcomes.items()]
    key, count = np.unique(np.concatenate(keys), return_counts=True)
    by_match = (
        pl.DataFrame({"match_id": match_ids[key >> 32], "cells": key.astype(np.int32), "counts": count})
        .set_sorted("match_id")
        .group_by("match_id", maintain_order=True)
        .agg("cells", "counts")
    )
    return by_match, counted.select("match_id", "action_no", zone=start).filter(is_shot)


@dataclass(frozen=True)
class MatchCounts:
    """One recipe's counts: a sparse table with a row for each cell and a column for each match."""

    match_ids: np.ndarray
    cells: np.ndarray
    table: "coo_array"

    @classmethod
    def of(cls, by_match: pl.DataFrame, shots: pl.DataFrame, recipe: Recipe) -> "MatchCounts":
        """From the rows of `count_zones`, with each shot's `xg` joined on."""
        from scipy.sparse import coo_array

        match_ids = by_match["match_id"].to_numpy()
        match = np.repeat(np.arange(len(match_ids)), by_match["cells"].list.len())
        xg_cells = CellNumbers(len(recipe.layout)).pack(shots["zone"].to_numpy(), XG)
        every = np.concatenate([by_match["cells"].explode().to_numpy(), xg_cells]).astype(np.int64)
        cells = np.flatnonzero(np.bincount(every))
        row = np.zeros(cells.max(initial=0) + 1, dtype=np.int32)
        row[cells] = np.arange(len(cells))
        values = np.concatenate([by_match["counts"].explode().to_numpy(), shots["xg"].to_numpy()]).astype(
            float
        )
        columns = np.concatenate([match, match_ids.searchsorted(shots["match_id"].to_numpy())])
        table = coo_array((values, (row[every], columns)), shape=(len(cells), len(match_ids)))
        return cls(match_ids, cells, table)

    def weighted(self, weights: np.ndarray) -> Counts:
        """`weights` has a row for each match."""
        from scipy.sparse import coo_array

        # `astype` would first sort the table, which takes longer than multiplying by it.
        table = coo_array((self.table.data.astype(weights.dtype), self.table.coords), self.table.shape)
        return Counts(self.cells, (table @ weights).reshape(len(self.cells), weights.shape[1]))

    def total(self) -> Counts:
        return self.weighted(np.ones((len(self.match_ids), 1)))
