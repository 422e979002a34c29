"""Dagster's history of a home: its runs, its partitions and the events that we log."""
