"""The model's weights: what each does, and the values that ship with the package."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xt_resources.tables.contexg import NUMBERS, SCORES

PRIOR_FILE = Path(__file__).with_name("prior.json")

# Several models at once: an array of candidate values for each weight.
Candidates = Mapping[str, np.ndarray]


class Weight(NamedTuple):
    start: float  # A round number, for a fit that must know nothing.
    spread: float  # The regularisation: moving this far costs as much as one standard error.
    description: str
    is_positive: bool = False  # Fitted as a logarithm, which is then the unit of `spread`.


TEN_MEN = {
    f"{score}_{numbers}": Weight(0, 0.2, f"Added for a whole match {score} {NUMBERS[numbers]}.")
    for score in SCORES
    for numbers in ("up", "down")
}

SIGNAL = {
    "shots": Weight(0.7, 0.5, "For each unit of transformed xG of a saved shot in open play."),
    "set_piece": Weight(1, 0.3, "Multiplies a shot from a set piece."),
    "penalty": Weight(1, 0.3, "Multiplies a penalty."),
    "scored": Weight(1, 0.3, "Multiplies a shot that scored."),
    "blocked": Weight(1, 0.3, "Multiplies a blocked shot."),
    "off_target": Weight(1, 0.3, "Multiplies a shot that missed or hit the woodwork."),
    "goals": Weight(0, 0.1, "For each goal."),
    "deep": Weight(0, 0.02, "For each deep completion."),
    "pressing": Weight(0, 0.2, "For each unit that the log of its PPDA is below log 10."),
    "press_resistance": Weight(0, 0.2, "For each unit that the log of its opponent's PPDA is above log 10."),
    "leading": Weight(0, 0.3, "For a whole match in the lead."),
    "trailing": Weight(0, 0.3, "For a whole match behind."),
    **TEN_MEN,
}

WALK = {
    "step": Weight(0.03, 0.5, "How far attack moves for each goal of surprise.", True),
    "defence_step": Weight(1, 0.3, "Defence's step, as a multiple of attack's.", True),
    "early_step": Weight(0.15, 1, "Added to the step, over 5 + the team's matches this season.", True),
    "promoted_step": Weight(0.3, 1, "In place of `early_step`, for a promoted team.", True),
    "unknown_step": Weight(0.7, 0.5, "In place of `early_step`, where last season is not held.", True),
    "carry_over": Weight(0.9, 0.1, "The share of a rating that survives a summer.", True),
    "history": Weight(0.3, 0.3, "How far a rating returns each summer to the club's long-run level."),
    "promoted_attack": Weight(-0.2, 0.1, "A promoted team's first attack rating."),
    "promoted_defence": Weight(0.15, 0.1, "A promoted team's first defence rating."),
    "total_goals": Weight(1, 0.2, "How far ratings move a match's total goals, as against its margin."),
    "league_step": Weight(0.002, 0.7, "How far a league's scoring rate moves with each goal.", True),
    "home_step": Weight(0.001, 0.7, "How far its home advantage moves with each goal.", True),
}

# These follow from the rest.
DERIVED = {
    "base": Weight(0, 0, "The constant that makes mean contexG equal mean goals."),
    "draws": Weight(1, 0.1, "Multiplies the odds of a draw, which independent Poisson goals put too low."),
}

WEIGHTS = SIGNAL | WALK | DERIVED


@dataclass(frozen=True)
class ContexgModel:
    transform: str
    weights: Mapping[str, float]
    fitted: frozenset[str] = frozenset()  # The weights that the matches had a say in.

    @property
    def candidates(self) -> Candidates:
        return {name: np.array([value]) for name, value in self.weights.items()}


def blank(transform: str) -> ContexgModel:
    return ContexgModel(transform, {name: weight.start for name, weight in WEIGHTS.items()})


def priors() -> list[ContexgModel]:
    """A model for each shot transform, best first, as fitted by `benchmarks/contexg_prior.py`."""
    return [ContexgModel(*model) for model in json.loads(PRIOR_FILE.read_text(encoding="utf-8")).items()]
