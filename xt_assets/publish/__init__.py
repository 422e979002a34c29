"""From the lake to `xt.duckdb`: loading, the dbt marts and their tests, and the change-over."""
