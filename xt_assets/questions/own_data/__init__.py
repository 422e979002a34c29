"""A user's own queries, frames and values."""
