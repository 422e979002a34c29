"""A competition's shape: its stages, groups and rounds, and the rules of its table."""
