"""Scoring carry recovery against a provider that records carries."""
