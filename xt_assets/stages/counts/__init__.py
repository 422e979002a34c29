"""Counts of what players and teams did: key passes, moves upfield, and defending."""
