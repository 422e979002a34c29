"""From events to on-ball actions: carries, possessions, open play and game state."""
