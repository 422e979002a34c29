"""Dates of birth from the user's own lists, for the steps that need a player's age."""

import polars as pl


def with_listed_births(appearances: pl.DataFrame, births: pl.DataFrame) -> pl.DataFrame:
    """Put the dates in `listed_births` in place of the provider's."""
    return appearances.update(births, on="player_id") if births.height else appearances
