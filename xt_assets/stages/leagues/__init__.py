"""How strong leagues are, from the players who moved between them."""
