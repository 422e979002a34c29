"""How the reference models are adjusted for a provider who records the same play differently from Wyscout.

Each allowance is a few constants. `python -m benchmarks.small_homes` fits them, and judges them on other matches.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from xt_assets.stages.learning.model import Model
from xt_resources.sources.contract import event_source
from xt_resources.storage.home import Home


@dataclass(frozen=True)
class Allowance:
    # What is added to the log odds, by the reference's name and its part.
    log_odds: Mapping[tuple[str, str], Model] = field(default_factory=dict)
    # What the provider's through balls are worth over Wyscout's, who marks many more of them.
    through_balls: float = 1.0


# Wyscout places a shot only to a ninth of the goal, so an exact place tells post-shot xG more.
_OPTA = Allowance(
    {
        ("xg", "shots"): Model(
            -0.445,
            {
                "log_distance": 0.136,
                "header": -0.033,
                "after_through_ball": 0.249,
                "after_cross": -0.182,
                "rebound": -0.321,
            },
        ),
        ("psxg", "placed"): Model(-0.916, {"chance": 0.139, "wide": 0.998, "high": 0.126}),
        ("psxg", "unplaced"): Model(0.084, {"chance": 0.025}),
    },
    through_balls=1.51,
)
# StatsBomb brings its own xG.
_STATSBOMB = Allowance(
    {
        ("psxg", "placed"): Model(-0.743, {"chance": -0.071, "wide": 0.798, "high": 0.148}),
        ("psxg", "unplaced"): Model(0.201, {"chance": -0.1}),
        # Wyscout records no pressure. `python -m benchmarks.pressure` fits this one.
        ("xpass", "fold 0"): Model(
            0.163, {"pressed": -0.468, "lifted": -1.052, "long_ball": -0.867, "header": 0.567, "cross": 0.224}
        ),
    },
    through_balls=1.43,
)
# By the name of the source. WhoScored's events are Opta's.
ALLOWANCES = {"whoscored": _OPTA, "opta": _OPTA, "statsbomb": _STATSBOMB}


def allowance_for(home: Home) -> Allowance:
    """Give the allowance for the provider of the home's events, which for most is none."""
    source = event_source(home)
    return ALLOWANCES.get(source.name if source else "", Allowance())
