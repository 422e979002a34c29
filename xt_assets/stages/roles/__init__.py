"""Each player's role, from the line-ups or from where they act."""
