"""Each rating is forecast on its own. This makes those that are parts of one another agree."""

from collections.abc import Sequence

import numpy as np

from xt_resources.ratings import ESTIMATED, goals_added

_PARTS = {
    "xt": ["pass_xt", "carry_xt", "take_on_xt"],
    goals_added.WHOLE.name: [part.name for part in goals_added.PARTS],
}
_AT_LEAST = {
    "xg": "npxg",
    "aerial_duels": "aerials_won",
    "take_ons": "take_ons_won",
    "passes_attempted": "passes_completed",
    "shot_creating_actions": "goal_creating_actions",
}


def reconciled(
    rates: np.ndarray, leeway: np.ndarray, is_keeper: np.ndarray, totals: Sequence[str]
) -> np.ndarray:
    """Parts make up the gap to their whole in proportion to their `leeway`. There is a column for each total."""
    at = {name: place for place, name in enumerate(totals)}
    # An outfield player who once went in goal is not expected to again.
    applies = is_keeper[:, None] | ~np.isin(totals, [each.name for each in ESTIMATED if each.is_keepers_only])
    rates, leeway = rates * applies, leeway * applies
    for whole, parts in _PARTS.items():
        if at.keys() >= {whole, *parts}:
            columns = [at[part] for part in parts]
            shares = leeway[:, columns] / np.maximum(leeway[:, columns].sum(axis=1, keepdims=True), 1e-30)
            rates[:, columns] += shares * (rates[:, at[whole]] - rates[:, columns].sum(axis=1))[:, None]
    for whole, part in _AT_LEAST.items():
        if at.keys() >= {whole, part}:
            rates[:, at[whole]] = np.maximum(rates[:, at[whole]], rates[:, at[part]])
    return rates
