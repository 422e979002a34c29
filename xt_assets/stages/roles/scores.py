"""How often the rule finds the line-ups' role when they are hidden."""

import polars as pl

from xt_assets.stages.roles.roles import roles
from xt_resources.competitions import Partition

# The rule's thresholds were chosen on these, so a score there would flatter it.
CHOSEN_ON = {
    Partition("premier-league", "2015-16"),
    Partition("premier-league", "2020-21"),
    Partition("premier-league", "2021-22"),
    Partition("la-liga", "2024-25"),
    Partition("world-cup", "2018"),
}
REGULAR_MINUTES = 900


def compare(appearances: pl.DataFrame, acting: pl.DataFrame) -> pl.DataFrame:
    """Each regular's `role` by the line-ups, beside `role_learnt` with every position hidden."""
    hidden = appearances.with_columns(position=pl.lit(None, pl.String), side=pl.lit(None, pl.String))
    return (
        roles(appearances, acting)
        .filter(pl.col("minutes") > REGULAR_MINUTES, role_from="line-ups")
        .join(roles(hidden, acting), on="player_id", suffix="_learnt")
        # Line-ups do not tell these apart.
        .with_columns(pl.col("role", "role_learnt").replace("holding midfielder", "central midfielder"))
    )


def score(league: str, regulars: pl.DataFrame) -> dict[str, str | float]:
    """A row of `model_scores`, with Jeffreys' interval."""
    from scipy.special import betaincinv

    count = regulars.height
    agreed = regulars.filter(pl.col("role") == pl.col("role_learnt")).height
    low, high = betaincinv(agreed + 0.5, count - agreed + 0.5, [0.05, 0.95])
    figures = {
        "value": agreed / count,
        "low": low if agreed else 0.0,
        "high": high if agreed < count else 1.0,
    }
    return {"model": "roles", "variant": league, "metric": "agreement", "n": count, **figures}
