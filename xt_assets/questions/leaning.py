"""Whose matches a home's models were fitted on: its own, or partly the reference's."""

from collections.abc import Mapping

from xt_resources.tables.reference import MODEL_NAMES, REFERENCE_CREDIT


def percent(share: float) -> str:
    """Never 0% of something."""
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def models_credit(shares: Mapping[str, float], matches: int) -> str:
    """From the table `reference_shares`."""
    own = f"this home's own {matches:,} {'match' if matches == 1 else 'matches'}"
    leaning = [f"{name} {percent(shares[model])}" for model, name in MODEL_NAMES.items() if shares.get(model)]
    if not leaning:
        return f"Models: fitted on {own}."
    return f"Beside {own}, the models lean on the reference: {', '.join(leaning)}. {REFERENCE_CREDIT}"


def with_models(data_credit: str, models: str) -> str:
    return data_credit if models in data_credit else f"{data_credit.removesuffix('.')}. {models}"
