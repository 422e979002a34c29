"""Opta's own feeds: F24 with F7, and MA3 with MA1."""
