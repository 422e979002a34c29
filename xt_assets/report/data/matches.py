"""Each match's page."""
