"""One match, and every match of a season at once."""
