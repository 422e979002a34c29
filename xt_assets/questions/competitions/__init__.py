"""A competition's table and rounds."""
