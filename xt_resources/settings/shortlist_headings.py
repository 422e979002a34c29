"""Which sections of `xt.toml` are shortlists. A slip in one's heading must not stop a build either."""

from difflib import get_close_matches
from typing import Any

from xt_resources.settings.base import word


def heads_shortlists(key: str) -> bool:
    return bool(get_close_matches(word(key), ["shortlists"], cutoff=0.8))


def gather_shortlists(settings: dict[str, Any]) -> dict[str, Any]:
    """With all of them under `shortlists`."""
    sections = [section for key, section in settings.items() if heads_shortlists(key)]
    if len(sections) > 1 and all(isinstance(each, dict) for each in sections):
        sections = [{name: terms for each in sections for name, terms in each.items()}]
    others = {key: section for key, section in settings.items() if not heads_shortlists(key)}
    return others | {"shortlists": sections[0] if len(sections) == 1 else sections or None}
