"""The football: one subpackage for each stage, the Dagster definitions and the command line."""
