"""Each model's words, scores, verdict and reference, which its stage declares in a `model.toml`.

Every command reads these for its caption, so this module imports nothing slow.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

_FOLDER = Path(__file__).parent


class Metric(NamedTuple):
    label: str
    meaning: str
    decimals: int = 2


@dataclass(frozen=True)
class ScoreTable:
    """A table of held-out scores. Its name is that of its rows' `model` in `model_scores`, unless it `takes` some."""

    title: str
    variant: str  # The heading of its first column.
    question: str
    takes: Sequence[str] = ()  # It shows the model's metrics whose names begin so.
    calibration: str = ""  # The heading of its picture, if it has rows in `model_calibration`.
    is_chance: bool = True  # Or else it predicts goals.
    is_mostly_near_zero: bool = False  # Its picture then has log scales.


@dataclass(frozen=True)
class Evidence:
    """One reason for a verdict: a judge in `questions/models/trust.py`, the score that it reads, and its words."""

    judge: str
    score: Sequence[str] = ()  # The model, variant and metric. `{recipe}` is that of the ranking's matrix.
    words: Sequence[str] = ()
    when: Literal["always", "our_xg", "providers_xg"] = "always"  # Whose xG the home must show.


@dataclass(frozen=True)
class Verdict:
    """A card on the site's Models page, which says how far a number can be trusted."""

    number: str  # Its anchor in the glossary.
    title: str
    use: str  # What the number is for, and what to bear in mind whatever its scores.
    test: str  # Shown until it has been scored.
    findings: Sequence[Evidence]
    needs_events: bool = True


@dataclass(frozen=True)
class ShippedReference:
    """A model of this name ships with the package, and a home with few matches leans on it."""

    label: str  # What a caption calls it.
    # How many of the home's own matches it is worth at first. Few, if providers differ much in what it models.
    prior_matches: float
    # The home's own model has no say until it has this many matches, by when it can be fitted. So nothing jumps.
    min_matches: int = 0


@dataclass(frozen=True)
class Declaration:
    name: str
    place: int  # In reading order.
    # The matches that its scores are drawn from: the training seasons, all with events, one source's with
    # contexG, or every source's.
    scored_on: Literal["training", "all", "contexg", "results"] = "training"
    how: str = ""  # How it is tested, as the words before those matches.
    glossary: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)  # As in `terms.toml`.
    reference: ShippedReference | None = None
    verdict: Verdict | None = None
    scores: Mapping[str, ScoreTable] = field(default_factory=dict)
    # Each has a label and a meaning, and the one in use is first. A rating or a league goes by its own name.
    variants: Mapping[str, Sequence[str]] = field(default_factory=dict)
    metrics: Mapping[str, Metric] = field(default_factory=dict)  # Those of `metrics.toml`, and then its own.


def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _declaration(stated: dict[str, Any], shared_metrics: dict[str, Any]) -> Declaration:
    if reference := stated.get("reference"):
        stated["reference"] = ShippedReference(**reference)
    if verdict := stated.get("verdict"):
        stated["verdict"] = Verdict(
            **verdict | {"findings": [Evidence(**each) for each in verdict["findings"]]}
        )
    stated["scores"] = {name: ScoreTable(**each) for name, each in stated.get("scores", {}).items()}
    stated["metrics"] = {
        name: Metric(*each) for name, each in (shared_metrics | stated.get("metrics", {})).items()
    }
    return Declaration(**stated)


@cache
def declarations() -> dict[str, Declaration]:
    """Return every stage's declaration by its name, in reading order."""
    shared_metrics = _read(_FOLDER / "metrics.toml")
    found = [_declaration(_read(file), shared_metrics) for file in _FOLDER.parent.glob("*/model.toml")]
    return {each.name: each for each in sorted(found, key=lambda each: (each.place, each.name))}


def score_tables() -> dict[str, ScoreTable]:
    return {name: table for each in declarations().values() for name, table in each.scores.items()}


def declaration_of(scored: str) -> Declaration:
    """Find whose scores these are. A second source's go by the model's name and its own, as `contexg_understat`."""
    owners = {name: each for each in declarations().values() for name in each.scores}
    return owners.get(scored) or owners[scored.partition("_")[0]]
