"""One team, and teams beside one another."""
