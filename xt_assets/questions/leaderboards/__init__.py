"""Lists of players, ranked."""
