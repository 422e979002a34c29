"""Runs the stages' steps: works out what is stale, and turns each step into a Dagster asset."""
