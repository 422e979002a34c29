"""Saying when the models were fitted on other matches, and how to have the old numbers again."""
