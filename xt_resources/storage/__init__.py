"""What a home holds: `raw/`, the lake and the published database."""
