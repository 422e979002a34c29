"""Which models lean on the reference, and by how much."""
