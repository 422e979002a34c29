"""Finding what a user's words name, and what a home holds."""
