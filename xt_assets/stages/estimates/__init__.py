"""The rate to expect of a player from here on."""
