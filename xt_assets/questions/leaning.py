"""Whose matches a home's models were fitted on: its own, or partly the reference's."""

from collections.abc import Mapping

from xt_assets.stages.learning.declarations import declarations
from xt_resources.tables.reference import REFERENCE_CREDIT


def percent(share: float) -> str:
    """Write a share as a percentage, and never a small one as 0%."""
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def models_credit(shares: Mapping[str, float], matches: int) -> str:
    """Say what the models were fitted on, from the rows of `reference_shares`."""
    own = f"this home's own {matches:,} {'match' if matches == 1 else 'matches'}"
    leaning = [
        f"{model.reference.label} {percent(shares[name])}"
        for name, model in declarations().items()
        if model.reference and shares.get(name)
    ]
    if not leaning:
        return f"Models: fitted on {own}."
    return f"Beside {own}, the models lean on the reference: {', '.join(leaning)}. {REFERENCE_CREDIT}"


def with_models(data_credit: str, models: str) -> str:
    return data_credit if models in data_credit else f"{data_credit.removesuffix('.')}. {models}"
