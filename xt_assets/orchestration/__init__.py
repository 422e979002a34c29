"""The stages' steps as Dagster assets, and the jobs that run them. `xt_assets.definitions` puts them together."""
