"""Simulated matches in WhoScored's format, whose truth is known. Start at `season.simulate_season`."""
