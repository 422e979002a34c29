"""One player: the seasons, the profile, the matches and the moves."""
