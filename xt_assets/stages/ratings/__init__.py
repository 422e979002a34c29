"""Player and team ratings, by match and by season, with error bars."""
