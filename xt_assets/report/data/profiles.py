"""Players' profiles and comparisons."""
