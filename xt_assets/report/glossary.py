"""The glossary: every rating as it is declared, and the site's other terms."""

import re
import tomllib
from pathlib import Path
from typing import Any

from xt_assets.questions.matches.momentum import MEANING as MOMENTUM
from xt_assets.stages.learning.declarations import declarations
from xt_resources.ratings import BY_METRIC, RATINGS, Rating


def in_words(text: str) -> str:
    """A rating's caution may name another as a command would."""
    return re.sub(
        r"\w+_\w+", lambda name: BY_METRIC[name[0]].label if name[0] in BY_METRIC else name[0], text
    )


def _entry(rating: Rating) -> dict[str, Any]:
    return {
        "anchor": rating.name,
        "also": [] if rating.is_share else [rating.per90],
        "label": rating.label,
        "meaning": in_words(rating.meaning),
        "caution": in_words(rating.caution),
    }


def glossary() -> dict[str, list[dict[str, Any]]]:
    """Return the entries under each heading."""
    entries: dict[str, list[dict[str, Any]]] = {}
    for rating in RATINGS:
        entries.setdefault(rating.family, []).append(_entry(rating))
    terms = tomllib.loads((Path(__file__).parent / "terms.toml").read_text(encoding="utf-8"))
    models = (section for model in declarations().values() for section in model.glossary.items())
    for heading, own in (*models, *terms.items()):
        for anchor, (label, meaning, *also) in own.items():
            entry = {"anchor": anchor, "also": also, "label": label, "caution": ""}
            entries.setdefault(heading, []).append(entry | {"meaning": meaning.format(momentum=MOMENTUM)})
    return entries
