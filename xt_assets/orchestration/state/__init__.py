"""What the lake should hold, what is up to date and what failed. Nothing here imports Dagster."""
