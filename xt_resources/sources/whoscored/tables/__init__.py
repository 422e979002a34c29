"""From a table of WhoScored events back to `matchCentreData`, which is then read as any other."""
