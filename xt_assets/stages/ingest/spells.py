"""The spells that a player spends on the pitch. There is one for each appearance, unless substitutions roll."""

import polars as pl


def spells_on_pitch(appearances: pl.DataFrame) -> pl.DataFrame:
    """Return a row of `appearances` for each spell between breaks, with the spell's `on_second` and `off_second`."""
    if "breaks" not in appearances.columns or appearances["breaks"].list.len().sum() == 0:
        return appearances
    moments = pl.concat_list("on_second", pl.col("breaks").fill_null([]), "off_second")
    return appearances.with_columns(
        on_second=moments.list.gather_every(2), off_second=moments.list.gather_every(2, offset=1)
    ).explode("on_second", "off_second")
