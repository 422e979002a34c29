"""Pressure, line-breaking passes, and where the players stood."""
