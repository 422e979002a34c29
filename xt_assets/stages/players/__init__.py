"""Who the players are, by their provider, their events and the user's own lists."""
