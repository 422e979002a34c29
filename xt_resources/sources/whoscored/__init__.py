"""WhoScored, whose events are Opta's."""
