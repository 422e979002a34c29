"""The football: a subpackage for each stage."""
