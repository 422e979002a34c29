"""Making `xt.duckdb` from the lake, and clearing away what is no longer held."""
