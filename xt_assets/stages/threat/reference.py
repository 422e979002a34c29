"""The reference's counts, fitted to any recipe. A matrix leans on them by adding them to its own."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from xt_assets.stages.learning.reference import Reference
from xt_assets.stages.threat.arrivals import TOTALS
from xt_assets.stages.threat.counts import STOPPED, CellNumbers, Counts
from xt_assets.stages.threat.solver import Chain, share
from xt_resources.settings.models import Recipe
from xt_resources.tables.threat import ARRIVALS
from xt_resources.zones import Zones

# The choices that decide what is counted. The others only decide how counts are read.
_COUNTING = ("loss_after_move", "moves", "crosses", "stray_passes", "set_piece_play")
_FEW_MOVES = 5


class Lent(NamedTuple):
    counts: Counts
    arrivals: np.ndarray | None  # As `total_arrivals` gives them.
    matches: float

    def beside(self, matches: int, reference_share: float) -> "Lent":
        """As much of it as makes up that share, with so many matches of a home's own."""
        worth = matches * reference_share / (1 - reference_share)
        scale = worth / self.matches
        arrivals = None if self.arrivals is None else self.arrivals * scale
        return Lent(Counts(self.counts.cells, self.counts.values * scale), arrivals, worth)

    def with_through_balls_worth(self, factor: float) -> "Lent":
        """Scale the goals and the xG that followed through balls, for a provider who marks only the best of them."""
        if self.arrivals is None:
            return self
        arrivals = self.arrivals.copy()
        arrivals[TOTALS.index("goals") :, list(ARRIVALS).index("through_ball")] *= factor
        return self._replace(arrivals=arrivals)

    def as_recorded_in(self, own: np.ndarray | None) -> "Lent":
        """Providers differ in what they call completed: Wyscout's ball to a team-mate in a duel is, and Opta's is not.

        One match shows how often a completed move is not followed up, and the reference's arrivals are set to that.
        """
        if self.arrivals is None or own is None:
            return self
        arrived, played_on, goals, xg = self.arrivals
        rate = np.where(played_on > 0, share(played_on, arrived), 1)
        strictness = ((own[0] - own[1]).sum() + _FEW_MOVES) / ((own[0] * (1 - rate)).sum() + _FEW_MOVES)
        scale = rate ** (strictness - 1)
        return self._replace(arrivals=np.array([arrived, played_on * scale, goals * scale, xg * scale]))

    def to_ship(self, recipe: Recipe) -> dict[str, Any]:
        return {
            "choices": recipe.choices(),
            "zones": recipe.layout.rectangles,
            "matches": self.matches,
            # Gaps compress far better than the numbers themselves.
            "cell_gaps": np.diff(self.counts.cells, prepend=0).tolist(),
            "counts": self.counts.values[:, 0].round(3).tolist(),
            "arrivals": None if self.arrivals is None else self.arrivals.round(3).tolist(),
        }


@cache
def shipped() -> dict[str, tuple[Recipe, Zones, Lent]]:
    """For each built-in recipe."""
    return {
        name: (
            Recipe.model_validate(each["choices"]),
            Zones(tuple(map(tuple, each["zones"]))),
            Lent(
                Counts(np.cumsum(each["cell_gaps"]), np.array(each["counts"])[:, None]),
                np.array(each["arrivals"]) if each["arrivals"] else None,
                each["matches"],
            ),
        )
        for name, each in Reference.of("xt").read().items()
    }


def _difference(recipe: Recipe, built_in: Recipe) -> tuple[bool, int, bool]:
    # Only a recipe that follows failed moves has counted where they ended.
    lacks_strays = recipe.failed_move == "moves_ball" != built_in.failed_move
    differing = sum(getattr(recipe, name) != getattr(built_in, name) for name in _COUNTING)
    return lacks_strays, differing, recipe.zones != built_in.zones


def _redrawn(lent: Lent, old: Zones, new: Zones) -> Lent:
    """What began in a zone is spread evenly over it, and what ended in one ended at its middle."""
    from scipy.sparse import coo_array, csr_array

    overlap = old.shares_in(new)
    zone, outcome, to_zone = CellNumbers(len(old)).unpack(lent.counts.cells)
    went = outcome * len(new) + np.where(outcome < STOPPED, new.locate(*old.centres)[to_zone], 0)
    by_zone = coo_array((lent.counts.values[:, 0], (zone, went)), shape=(len(old), went.max() + 1))
    spread = (csr_array(overlap) @ by_zone.tocsr()).tocoo()
    cells = CellNumbers(len(new)).pack(spread.row, spread.col // len(new), spread.col % len(new))
    order = cells.argsort()
    arrivals = None if lent.arrivals is None else np.einsum("tao,no->tan", lent.arrivals, overlap)
    return Lent(Counts(cells[order], spread.data[order, None]), arrivals, lent.matches)


def reference_counts(recipe: Recipe) -> Lent:
    """Those of the built-in recipe that counts most like this one, on this one's zones."""
    built_in, zones, lent = min(shipped().values(), key=lambda each: _difference(recipe, each[0]))
    if zones.rectangles != recipe.layout.rectangles:
        lent = _redrawn(lent, zones, recipe.layout)
    if not recipe.knows_arrivals or lent.arrivals is None:
        return lent._replace(arrivals=None)
    # The goals that follow an arrival grow with the horizon as its zone's do.
    own, counted = (
        Chain(lent.counts, recipe.model_copy(update={"horizon": each.horizon})).xt()[:, 0]
        for each in (recipe, built_in)
    )
    arrived, played_on, *followed = lent.arrivals
    return lent._replace(
        arrivals=np.array([arrived, played_on, *(each * share(own, counted) for each in followed)])
    )


def lent_beside(recipe: Recipe, matches: int, reference_share: float, through_balls: float) -> Lent | None:
    """Give what the reference lends to so many matches. A published recipe borrows nothing."""
    if not (recipe.borrow and reference_share):
        return None
    return reference_counts(recipe).beside(matches, reference_share).with_through_balls_worth(through_balls)
