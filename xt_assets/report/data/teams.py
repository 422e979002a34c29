"""The list of teams, and their opposition reports."""
