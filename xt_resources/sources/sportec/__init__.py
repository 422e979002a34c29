"""Sportec's feeds of the German leagues."""
