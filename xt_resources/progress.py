"""How long work reports how far it has got."""

from collections.abc import Callable

# Told how many of how many are done.
Progress = Callable[[int, int], None]
