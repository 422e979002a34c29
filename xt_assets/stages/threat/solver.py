"""From counts to a surface: xT_n(z) = P(shot) P(goal | shot) + the sum of P(move to z') xT_(n-1)(z')."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from xt_assets.stages.threat.counts import (
    ACTIONS,
    GOAL,
    LOST,
    MOVED,
    SHOT,
    STOPPED,
    STRAYED,
    XG,
    CellNumbers,
    Counts,
)
from xt_resources.settings.models import CONVERGED, MAX_HORIZON, Recipe

# A zone with fewer actions than this is topped up to it with borrowed ones.
ENOUGH_WITH_POOLED = 200
ENOUGH_WITH_NEIGHBOURS = 50


class Chain:
    """The Markov chain that a recipe reads from counts. Arrays by zone have a column for each weighting."""

    def __init__(self, counts: Counts, recipe: Recipe) -> None:
        self.counts, self.recipe, self.size = counts, recipe, len(recipe.layout)
        self.zone, self.outcome, self.to_zone = CellNumbers(self.size).unpack(counts.cells)

    def _summing(self, cells: np.ndarray) -> "np.ndarray":
        """A sparse table that adds up the chosen cells by zone."""
        from scipy.sparse import csc_array

        ones = np.ones(len(cells), dtype=self.counts.values.dtype)
        return csc_array((ones, self.zone[cells], np.arange(len(cells) + 1)), shape=(self.size, len(cells)))

    def cells_of(self, *outcomes: int) -> np.ndarray:
        runs = (self.outcome.searchsorted([each, each + 1]) for each in sorted(outcomes))
        return np.concatenate([np.arange(*run) for run in runs])

    def total(self, *outcomes: int) -> np.ndarray:
        cells = self.cells_of(*outcomes)
        return self._summing(cells) @ self.counts.values[cells]

    @property
    def moves(self) -> tuple[int, ...]:
        """The outcomes after which the chain goes on."""
        return (MOVED, STRAYED) if self.recipe.failed_move == "moves_ball" else (MOVED,)

    @cached_property
    def actions(self) -> np.ndarray:
        losses = (LOST, STOPPED) if self.recipe.failed_move == "loses_ball" else ()
        return self.total(*self.moves, *losses, SHOT)

    @property
    def goals(self) -> np.ndarray:
        return self.total(XG if self.recipe.shot_value == "xg" else GOAL)

    def _carry_back(
        self, gain: np.ndarray, moves: Sequence[int], actions: np.ndarray
    ) -> Iterator[np.ndarray]:
        """What is gained at once, plus what each move leads to, at each horizon in turn."""
        cells = self.cells_of(*moves)
        by_zone, counts, to_zone = self._summing(cells), self.counts.values[cells], self.to_zone[cells]
        is_endless = self.recipe.horizon == CONVERGED
        surface = np.zeros_like(gain)
        for done in range(MAX_HORIZON if is_endless else self.recipe.horizon):
            led_to = by_zone @ (counts * surface.take(to_zone, axis=0)) if done else 0
            before, surface = surface, share(gain + led_to, actions)
            yield surface
            if np.abs(surface - before).max() <= (1e-10 if surface.dtype == float else 1e-7):
                return

    def surfaces(self) -> Iterator[np.ndarray]:
        """Stops early once a further action would change nothing."""
        return self._carry_back(self.goals, self.moves, self.actions)

    def xt(self) -> np.ndarray:
        return deque(self.surfaces(), maxlen=1)[0]

    def threat_against(self, xt: np.ndarray) -> np.ndarray:
        """Here a failed move always loses the ball, whatever the recipe does with it."""
        lost = self.cells_of(LOST)
        handed_over = self._summing(lost) @ (self.counts.values[lost] * xt[self.to_zone[lost]])
        return deque(self._carry_back(handed_over, [MOVED], self.total(*ACTIONS)), maxlen=1)[0]


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def mirrored(counts: Counts, recipe: Recipe) -> Counts:
    """Every action also counts for the other flank, if the recipe says so."""
    twin, cells = recipe.layout.mirror, CellNumbers(len(recipe.layout))
    if not recipe.mirrored or twin is None:
        return counts
    zone, outcome, to_zone = cells.unpack(counts.cells)
    return counts + Counts(
        cells.pack(twin[zone], outcome, np.where(outcome < STOPPED, twin[to_zone], 0)), counts.values
    )


def borrowed(counts: Counts, recipe: Recipe, pooled: Counts | None) -> Counts:
    """Made-up actions for the zones with few: like the pooled matrix's there, or else like their neighbours'."""
    from scipy.sparse import coo_array, csr_array

    if not recipe.borrow:
        return Counts.none()
    size = len(recipe.layout)
    lender = Chain(pooled or counts, recipe)
    enough = ENOUGH_WITH_POOLED if pooled else ENOUGH_WITH_NEIGHBOURS
    lacking = np.maximum(enough - Chain(counts, recipe).total(*ACTIONS), 0)
    lends_to = np.eye(size) if pooled else recipe.layout.neighbours().astype(float)
    weights = csr_array(lends_to * share(lacking, lends_to @ lender.total(*ACTIONS)))
    by_zone = (lender.counts.values[:, 0], (lender.zone, lender.outcome * size + lender.to_zone))
    loan = (weights @ coo_array(by_zone, shape=(size, (XG + 1) * size)).tocsr()).tocoo()
    cells = CellNumbers(size).pack(loan.row, loan.col // size, loan.col % size)
    order = cells.argsort()
    return Counts(cells[order], loan.data[order, None])


def prepared(counts: Counts, recipe: Recipe) -> Counts:
    """The counts that a matrix is solved from."""
    both_flanks = mirrored(counts, recipe)
    return both_flanks + borrowed(both_flanks, recipe, None)
