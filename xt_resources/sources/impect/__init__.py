"""Impect's feeds."""
