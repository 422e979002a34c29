"""Whether estimates from one half of a season's matches agree with the other half."""

from collections.abc import Iterator, Sequence

import polars as pl

from xt_assets.stages.estimates.estimating import observed_rates
from xt_assets.stages.estimates.evaluation import (
    FEWEST,
    MODEL,
    SCORED,
    correlation,
    day_after,
    estimated,
    fitted,
    is_scored,
)
from xt_assets.stages.estimates.model import Weights
from xt_assets.stages.learning.scores import HeldOut
from xt_assets.stages.ratings.reliability import FEWEST_MINUTES, halves


def from_half(half: pl.DataFrame, weights: Weights, totals: Sequence[str]) -> pl.DataFrame:
    """Each player's estimates from these matches alone, with the `observed_` rates beside them."""
    players = observed_rates(half, totals).rename({name: f"observed_{name}" for name in totals})
    return estimated(half, players.with_columns(day=day_after(half)), weights, totals)


def paired(first: pl.DataFrame, second: pl.DataFrame) -> pl.DataFrame:
    """The players with enough minutes in both halves. The second's columns end in `_other`."""
    return (
        first.join(second, on="player_id", suffix="_other")
        .filter(pl.min_horizontal("minutes", "minutes_other") >= FEWEST_MINUTES)
        .sort("player_id")
    )


def within_role(name: str) -> pl.Expr:
    return pl.col(name) - pl.col(name).mean().over("league", "season", "role")


def split_half_scores(evidence: pl.DataFrame, matches: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Rows of `model_scores`. Earlier seasons are left out, since both halves would share them."""
    evidence = evidence.join(
        halves(matches).select("match_id", "team_id", "half"), on=["match_id", "team_id"]
    )
    evidence = evidence.with_columns(fold=pl.struct("season", "league").rank("dense") % 2)
    pairs = []
    for (fold,), scored in sorted(evidence.partition_by("fold", as_dict=True).items()):
        others = evidence.filter(pl.col("fold") != fold)
        shared = fitted(others) if others.height else None
        for _, season in sorted(scored.partition_by("season", "league", as_dict=True).items()):
            if season["half"].n_unique() == 2:
                # With no other season to fit on, each half has weights of its own.
                both = [(half, shared or fitted(half)) for half in season.sort("half").partition_by("half")]
                totals = [name for name in SCORED if all(name in weights.totals for _, weights in both)]
                pairs.append(paired(*(from_half(*each, totals) for each in both)))
    found = pl.concat(pairs, how="diagonal") if pairs else pl.DataFrame()
    for name in (each for each in SCORED if each in found.columns):
        columns = (name, f"{name}_other", f"observed_{name}", f"observed_{name}_other")
        rows = found.filter(is_scored(name)).drop_nulls(columns).with_columns(map(within_role, columns))
        if rows.height >= FEWEST:
            first, second, seen, seen_second = (rows[each] for each in columns)
            players = HeldOut(rows["player_id"], first.to_numpy())
            foretold = (correlation(players, first, seen_second) + correlation(players, second, seen)) / 2
            figures = {
                "split_half_within_role": correlation(players, first, second),
                "foretells_other_half": foretold,
            }
            yield players.scores(MODEL, name, figures)
