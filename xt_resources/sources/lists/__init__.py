"""A user's own lists, which a home keeps beside the events of any provider."""
