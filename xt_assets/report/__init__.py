"""The report: a static site, written from `xt.duckdb` alone."""
