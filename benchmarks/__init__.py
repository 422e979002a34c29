"""Speed is a ratio within one run: see docs/performance.md."""
