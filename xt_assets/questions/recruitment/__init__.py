"""Finding and comparing players."""
