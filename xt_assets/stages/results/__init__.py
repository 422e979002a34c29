"""Matches, shots and teams' counts in one form, whoever provided them, with expected points."""
