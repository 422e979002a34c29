"""How well carries are recovered."""

from xt_resources.tables.scores import MODEL_SCORES

CARRY_SCORES = MODEL_SCORES.part("carry_scores", "Recovered carries against recorded ones, in each league.")
