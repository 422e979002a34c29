"""Where a shot goes, and what chance that leaves the keeper."""

from collections.abc import Callable
from math import exp, expm1, log1p

from xt_resources.sources.simulated.squads import Player

POST, BAR = 3.66, 2.44  # Metres from the middle of the goal, and from the ground.
# Log odds of a goal, for a shot just inside the post against one halfway there, and likewise under the bar.
WIDE, HIGH = 1.5, 0.6
SHOT_STOPPING = 0.4  # Log odds of a save, for a standard deviation of the keeper's skill.


def aim(
    xg: float, random: Callable[[], float], *, can_be_blocked: bool
) -> tuple[str, tuple[float, float], float]:
    """What an average keeper would see: the result, where the ball would cross the line, and its post-shot xG.

    The result is drawn first and a place to suit it, so that post-shot xG averages exactly to `xg`.
    """
    scores, luck, side = random() < xg, random(), 1 if random() < 0.5 else -1
    not_saved = 0.7 if can_be_blocked else 0.4
    if scores or luck >= not_saved:
        wide, high = _towards_the_frame(WIDE, random()), _towards_the_frame(HIGH, random())
        if not scores:
            wide, high = 1 - wide, 1 - high
        odds = xg / (1 - xg) / (1 - not_saved) * exp(WIDE * (2 * wide - 1) + HIGH * (2 * high - 1))
        mouth = side * 0.97 * POST * wide, 0.95 * BAR * high
        return "goal" if scores else "saved", mouth, odds / (1 + odds)
    if luck >= 0.4:
        return "blocked", (side * POST * random(), BAR / 2), 0.0
    if luck < 0.02:
        return "post", (side * (POST + 0.1), BAR * random()), 0.0
    if luck < 0.16:
        return "off_target", (side * 6 * random(), BAR + 0.3 + 3.5 * random()), 0.0
    return "off_target", (side * (POST + 0.5 + 7 * random()), 3 * random()), 0.0


def goal_chance_against(psxg: float, keeper: Player) -> float:
    return psxg / (psxg + (1 - psxg) * exp(SHOT_STOPPING * keeper.shot_stopping))


def _towards_the_frame(steepness: float, luck: float) -> float:
    """A share of the way from 0 to 1, with a density that grows as exp(steepness * share)."""
    return log1p(luck * expm1(steepness)) / steepness
