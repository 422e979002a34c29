"""Pictures of what `xt.duckdb` holds. Each kind is a function from the database to a `Sheet`."""
