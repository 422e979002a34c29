"""A subpackage for each provider, and the simulator."""
