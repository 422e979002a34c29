"""Two matrices side by side, on the same zones or on different ones."""

import polars as pl

_BOUNDS = ("x0", "x1", "y0", "y1")


def compare(a: pl.DataFrame, b: pl.DataFrame) -> pl.DataFrame:
    """From two matrices' rows of `xt_matrices`, a row for each rectangle in which neither changes.

    `difference` is `xt_b` less `xt_a`, and `percent` is that as a share of `xt_a`.
    """
    pairs = a.select(*_BOUNDS, xt_a="xt").join(b.select(*_BOUNDS, xt_b="xt"), how="cross")
    difference = pl.col("xt_b") - pl.col("xt_a")
    return (
        pairs.select(
            x0=pl.max_horizontal("x0", "x0_right"),
            x1=pl.min_horizontal("x1", "x1_right"),
            y0=pl.max_horizontal("y0", "y0_right"),
            y1=pl.min_horizontal("y1", "y1_right"),
            xt_a="xt_a",
            xt_b="xt_b",
            difference=difference,
            percent=pl.when(pl.col("xt_a") > 0).then(100 * difference / pl.col("xt_a")),
        )
        .filter(pl.col("x1") - pl.col("x0") > 1e-6, pl.col("y1") - pl.col("y0") > 1e-6)
        .sort("y0", "x0")
    )


def summarise(compared: pl.DataFrame) -> dict[str, float | None]:
    """Means are over the pitch's area, so that small zones count for no more than their size."""
    area = (pl.col("x1") - pl.col("x0")) * (pl.col("y1") - pl.col("y0"))

    def mean_size(column: str) -> pl.Expr:
        return (pl.col(column).abs() * area).sum() / area.filter(pl.col(column).is_not_null()).sum()

    summary = compared.select(
        mean_absolute_difference=mean_size("difference"),
        largest_difference=pl.col("difference").abs().max(),
        mean_absolute_percent=mean_size("percent"),
    )
    return summary.fill_nan(None).row(0, named=True)
