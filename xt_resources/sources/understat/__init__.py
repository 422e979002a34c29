"""Understat: shots with xG, deep completions and PPDA, for contexG."""
