"""Fitting a matrix, with its parts and its error bars."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

import numpy as np
import polars as pl
import xxhash

from xt_assets.stages.threat.arrivals import value_arrivals
from xt_assets.stages.threat.counts import GOAL, LOST, MOVED, SHOT, STOPPED, XG, Counts, MatchCounts
from xt_assets.stages.threat.matrix import Parts, zone_rows
from xt_assets.stages.threat.reference import Lent, shipped
from xt_assets.stages.threat.solver import Chain, borrowed, mirrored, share
from xt_resources.settings.models import Recipe
from xt_resources.tables.threat import ARRIVAL_COLUMNS

# The 5th and 95th of 99 resamples bound a 90% interval exactly.
RESAMPLES = 99
HORIZONS_KEPT = 50
XG_BANDS = 3
_INTERVALS: dict[str, np.ndarray] = {}  # By the digest of what they were worked out from.
_MOST_INTERVALS = 1_000


def resample(matches: int, seed: str) -> np.ndarray:
    """How often each match is drawn: a row for each match and a column for each resample."""
    random = np.random.default_rng(zlib.crc32(seed.encode()))
    return random.multinomial(matches, np.full(matches, 1 / matches), RESAMPLES).T.astype(
        np.float32, order="C"
    )


@dataclass
class Tally:
    """The running sum of some league-seasons' counts. Matches are resampled within each."""

    counts: Counts = field(default_factory=Counts.none)
    resampled: Counts | None = field(default_factory=Counts.none)  # None if no intervals are wanted.
    seasons: list[str] = field(default_factory=list)
    matches: int = 0
    arrivals: np.ndarray | None = None  # As `total_arrivals` gives them.

    def add(self, season: str, by_match: MatchCounts, arrivals: np.ndarray | None = None) -> "Tally":
        if arrivals is not None:
            self.arrivals = arrivals if self.arrivals is None else self.arrivals + arrivals
        if matches := len(by_match.match_ids):
            self.counts += by_match.total()
            if self.resampled is not None:
                self.resampled += by_match.weighted(resample(matches, season))
            self.seasons.append(season)
            self.matches += matches
        return self


def _matrix_id(name: str, scope: str, recipe: Recipe, chain: Chain, by_arrival: np.ndarray | None) -> str:
    """The same recipe and counts give the same id on any machine."""
    # Arrivals show in their values, so that a matrix without them keeps the id that it was cited by.
    choices = {key: choice for key, choice in recipe.choices().items() if key != "arrivals"}
    digest = sha256(json.dumps([scope, choices, recipe.layout.bounds.tolist()], sort_keys=True).encode())
    if by_arrival is not None:
        digest.update(by_arrival.round(5).astype("<f8").tobytes())
    used = chain.outcome != XG if recipe.shot_value == "goals" else np.full(len(chain.outcome), True)
    digest.update(chain.counts.cells[used].astype("<i8").tobytes())
    digest.update(chain.counts.values[used].round(3).astype("<f8").tobytes())
    return f"{name}-{digest.hexdigest()[:10]}"


def _transitions(counted: Chain, chain: Chain) -> pl.DataFrame:
    def moves(of: Chain) -> tuple[np.ndarray, np.ndarray]:
        """A number for each pair of zones that has a move, and how many it has."""
        cells = of.cells_of(*of.moves)
        return of.zone[cells] * of.size + of.to_zone[cells], of.counts.values[cells, 0]

    size = chain.size
    pairs = np.flatnonzero(np.bincount(moves(chain)[0]))
    solved_from, made = (np.bincount(*moves(each), size**2)[pairs] for each in (chain, counted))
    zone, to_zone = np.divmod(pairs, size)
    return pl.DataFrame(
        {"zone": zone, "to_zone": to_zone, "probability": solved_from / chain.actions[zone, 0], "moves": made}
    )


def _drawn_about(counts: np.ndarray) -> np.ndarray:
    """For each resample, a draw with the count as both its mean and its variance."""
    random = np.random.default_rng(0)
    # Most counts are fractions, whose gamma is slow to draw. So those are nought, or else exponential.
    size = (1 + counts) / 2
    drawn = random.standard_exponential((len(counts), RESAMPLES), dtype=np.float32)
    drawn += np.log(np.maximum(counts / size, 1e-30))
    drawn.clip(min=0, out=drawn)
    drawn *= size
    whole = np.flatnonzero(counts > 1)
    drawn[whole] = random.standard_gamma(counts[whole], (len(whole), RESAMPLES), dtype=np.float32)
    return drawn


def _redrawn(loan: Counts, recipe: Recipe) -> Counts:
    """Borrowed actions are no more certain than as many real ones, so each resample draws them afresh."""
    chain, values = Chain(loan, recipe), _drawn_about(loan.values.astype(np.float32))
    shots = share(Chain(Counts(loan.cells, values), recipe).total(SHOT), chain.total(SHOT).astype(np.float32))
    xg = chain.cells_of(XG)
    values[xg] = loan.values[xg] * shots[chain.zone[xg]]
    return Counts(loan.cells, values)


def _with_xg_error(resampled: Counts, whole: Chain) -> Counts:
    """The xG model was itself fitted to goals, and would move with each resample's.

    Refitting it is too slow, so the xG of poor, fair and good zones is scaled as their goals over xG move.
    """
    again, xg = Chain(resampled, whole.recipe), whole.total(XG)[:, 0]
    if whole.recipe.shot_value != "xg" or not xg.any():
        return resampled
    order = share(xg, whole.total(SHOT)[:, 0]).argsort(kind="stable")
    band = np.empty(len(xg), dtype=int)
    band[order] = np.minimum(XG_BANDS * xg[order].cumsum() // xg.sum(), XG_BANDS - 1)
    in_band = band == np.arange(XG_BANDS)[:, None]
    # The added goal keeps a band with none from losing its xG.
    before, after = (
        (in_band @ each.total(GOAL) + 1) / (in_band @ each.total(XG) + 1) for each in (whole, again)
    )
    cells, values = again.cells_of(XG), resampled.values.copy()
    values[cells] *= (after / before)[band[again.zone[cells]]]
    return Counts(resampled.cells, values)


def _interval(resampled: Counts, loan: Counts, whole: Chain) -> np.ndarray:
    """Return each zone's low and high xT. They are remembered, as a league with one season asks twice."""
    recipe = whole.recipe
    digest = xxhash.xxh3_128(repr((recipe.choices(), recipe.layout.rectangles)).encode())
    for counts in (resampled, loan, whole.counts):
        digest.update(repr(counts.values.shape).encode() + counts.cells.tobytes())
        digest.update(counts.values.tobytes())
    if (found := _INTERVALS.get(key := digest.hexdigest())) is None:
        again = _with_xg_error(mirrored(resampled, recipe) + _redrawn(loan, recipe), whole)
        found = np.quantile(Chain(again, recipe).xt(), [0.05, 0.95], axis=1, method="weibull", keepdims=True)
        if len(_INTERVALS) > _MOST_INTERVALS:
            _INTERVALS.clear()
        _INTERVALS[key] = found
    return found


def fit_matrix(
    name: str,
    scope: str,
    recipe: Recipe,
    tally: Tally,
    pooled: Counts | None = None,
    pooled_scales: np.ndarray | None = None,
    reference: Lent | None = None,
) -> Parts:
    """`pooled` is what a league's or a season's thin zones borrow from, and `pooled_scales` what its arrivals do."""
    both_flanks, arrivals, reference_share = mirrored(tally.counts, recipe), tally.arrivals, None
    if reference is None:
        loan = borrowed(both_flanks, recipe, pooled)
    else:
        reference_share = reference.matches / (reference.matches + tally.matches)
        loan = mirrored(reference.counts, recipe)
        # The reference's thin zones are surer than their scaled counts say, so only the home's share is topped up.
        top_up = borrowed(both_flanks + loan, recipe, pooled)
        loan += Counts(top_up.cells, top_up.values * (1 - reference_share))
        if (lent := reference.as_recorded_in(arrivals).arrivals) is not None:
            arrivals = lent if arrivals is None else arrivals + lent
    counted, chain = Chain(tally.counts, recipe), Chain(both_flanks + loan, recipe)
    xt = chain.xt()
    low, high = (xt, xt) if tally.resampled is None else _interval(tally.resampled, loan, chain)
    by_zone = {
        "xt": xt,
        "xt_low": np.minimum(low, xt),
        "xt_high": np.clip(high, xt, 1),
        "threat_against": chain.threat_against(xt),
        "move_probability": share(chain.total(*chain.moves), chain.actions),
        "shot_probability": share(chain.total(SHOT), chain.actions),
        "goal_probability": share(chain.goals, chain.total(SHOT)),
        "moves": counted.total(MOVED),
        "losses": counted.total(LOST, STOPPED),
        "shots": counted.total(SHOT),
        "goals": counted.total(GOAL),
    }
    by_arrival = None
    if arrivals is not None:
        by_arrival = value_arrivals(arrivals, xt[:, 0], recipe, pooled_scales).xt
        by_zone |= dict(zip(ARRIVAL_COLUMNS, by_arrival[..., None], strict=True))
    horizons = pl.concat(
        pl.DataFrame({"horizon": horizon, "zone": np.arange(chain.size), "xt": surface[:, 0]})
        for horizon, surface in enumerate(islice(chain.surfaces(), HORIZONS_KEPT), 1)
    )
    about = {
        "choices": json.dumps(recipe.choices()),
        "trained_on": ", ".join(tally.seasons),
        "matches": tally.matches,
        "reference_share": reference_share,
    }
    parts = Parts(
        zone_rows(recipe.layout).with_columns(**{column: values[:, 0] for column, values in by_zone.items()}),
        _transitions(counted, chain),
        horizons,
        pl.DataFrame(about),
    )
    return parts.named(_matrix_id(name, scope, recipe, chain, by_arrival), name, scope)


def reference_matrix(name: str, through_balls: float = 1.0, *, with_intervals: bool = True) -> Parts:
    """Fit a built-in recipe on the reference's counts alone, with through balls worth so many times Wyscout's."""
    recipe, _, lent = shipped()[name]
    counts, arrivals, matches = lent.with_through_balls_worth(through_balls)
    resampled = _redrawn(counts, recipe) if with_intervals else None
    tally = Tally(counts, resampled, ["five leagues of 2017-18"], int(matches), arrivals)
    return fit_matrix(name, "reference", recipe, tally)


def match_counts(
    by_match: pl.DataFrame, shots: pl.DataFrame, xg: pl.DataFrame, recipes: dict[str, Recipe]
) -> Iterable[tuple[str, MatchCounts]]:
    """Each recipe's counts, from one league-season's `zone_counts`, `zone_shots` and `shot_values`."""
    shots = shots.join(xg, on=["match_id", "action_no"], how="left", maintain_order="left").fill_null(0.0)
    for name, recipe in recipes.items():
        if not (own := by_match.filter(recipe=name)).is_empty():
            yield name, MatchCounts.of(own, shots.filter(recipe=name), recipe)
