"""Speed is a ratio within one run: see docs/reference/performance.md."""
