"""Rounds and league tables."""
