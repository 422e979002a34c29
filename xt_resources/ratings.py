"""Every player rating, declared once. The tables, the commands, the plots and the report all read this.

To add one, add it here and have the stage that fills its `tally` add it up.
"""

from dataclasses import dataclass

from xt_resources.errors import unknown
from xt_resources.text import slug

PER_90 = "_per90"


@dataclass(frozen=True)
class Rating:
    name: str  # The column of its total. Its rate is that with `_per90`.
    label: str
    meaning: str
    family: str
    # The lake tables that hold it: see `player_tally_tables`. None if it is only a rate, worked out from others.
    tally: str | None
    unit: str = "goals"
    decimals: int = 3  # Of the rate.
    total_decimals: int = 2
    is_lower_better: bool = False
    # Says how someone plays, so similar players are found by it. Sums of others would count twice, and goals are luck.
    is_style: bool = False
    caution: str = ""  # Shown wherever it is ranked.

    @property
    def per90(self) -> str:
        return self.name + PER_90

    @property
    def metrics(self) -> tuple[str, ...]:
        """What it can be ranked by."""
        return (self.per90, self.name) if self.tally else (self.per90,)

    def label_of(self, metric: str) -> str:
        return f"{self.label} per 90" if metric == self.per90 else self.label

    def decimals_of(self, metric: str) -> int:
        return self.decimals if metric == self.per90 else self.total_decimals


_CREATED, _VIEWS, _RECEIVING = "Threat created", "Threat, other views", "Receiving"
_SHOOTING, _CHANCES = "Shooting", "Creating chances"

# In reading order.
RATINGS = (
    Rating(
        "xt",
        "xT",
        "Threat added by completed open-play passes, carries and take-ons. Moves that lower the threat are not "
        "counted against the player, and the default recipe keeps crosses apart.",
        _CREATED,
        "threat",
    ),
    Rating("pass_xt", "Pass xT", "The part of xT that came from passes.", _CREATED, "threat", is_style=True),
    Rating(
        "carry_xt",
        "Carry xT",
        "The part of xT that came from running with the ball.",
        _CREATED,
        "threat",
        is_style=True,
    ),
    Rating(
        "take_on_xt",
        "Take-on xT",
        "The part of xT that came from beating an opponent.",
        _CREATED,
        "threat",
        is_style=True,
    ),
    Rating(
        "cross_xt",
        "Cross xT",
        "Threat added by completed open-play crosses. It is part of xT and pass xT only if the recipe rates crosses.",
        _CREATED,
        "threat",
        is_style=True,
    ),
    Rating(
        "possession_adjusted_xt",
        "Possession-adjusted xT",
        "xT divided by the team's share of touches while the player was on the pitch.",
        _VIEWS,
        None,
    ),
    Rating(
        "signed_xt",
        "Signed xT",
        "xT with the moves that lowered the threat counted against.",
        _VIEWS,
        "threat",
    ),
    Rating(
        "net_xt",
        "Net xT",
        "Threat for less threat against, over every open-play move, cross and lost ball.",
        _VIEWS,
        "threat",
    ),
    Rating(
        "risk",
        "Risk",
        "What lost balls cost: the threat given up, plus the xT handed to the opponent. Included in net xT.",
        _VIEWS,
        "threat",
        is_lower_better=True,
        is_style=True,
        caution="Risk is a cost: those listed first gave away most.",
    ),
    Rating(
        "action_xt",
        "Action-based xT",
        "The chance that a completed open-play move, crosses aside, leads to a shot, times that shot's expected xG. "
        "A level, not a gain: never add it to xT.",
        _VIEWS,
        "action_xt",
        caution="Action-based xT is a level, not a gain: never add it to xT.",
    ),
    Rating(
        "received_xt",
        "xT received",
        "Pass xT, credited to the player who received the pass.",
        _RECEIVING,
        "threat",
        is_style=True,
    ),
    Rating(
        "cross_received_xt",
        "Cross xT received",
        "Cross xT, credited to the player who received the cross.",
        _RECEIVING,
        "threat",
        is_style=True,
    ),
    Rating(
        "goals",
        "Goals",
        "Goals, with penalties and without own goals.",
        _SHOOTING,
        "shooting",
        decimals=2,
        total_decimals=0,
    ),
    Rating(
        "shots",
        "Shots",
        "Shots, with penalties.",
        _SHOOTING,
        "shooting",
        unit="shots",
        decimals=2,
        total_decimals=0,
        is_style=True,
    ),
    Rating("xg", "xG", "Expected goals: each shot's chance of going in, added up.", _SHOOTING, "shooting"),
    Rating(
        "npxg", "Non-penalty xG", "Expected goals without penalties.", _SHOOTING, "shooting", is_style=True
    ),
    Rating(
        "assists",
        "Assists",
        "Goals that the player set up, as the provider credits them where it does.",
        _CHANCES,
        "shooting",
        decimals=2,
        total_decimals=0,
    ),
    Rating(
        "xa",
        "xA",
        "Expected assists: the xG of the shots that the player set up, set pieces included.",
        _CHANCES,
        "shooting",
        is_style=True,
    ),
    Rating(
        "xg_chain",
        "xGChain",
        "The open-play xG of every possession that the player took part in.",
        _CHANCES,
        "chains",
    ),
    Rating(
        "xg_buildup",
        "xGBuildup",
        "xGChain without the possessions in which the player only shot or set up the shot.",
        _CHANCES,
        "chains",
        is_style=True,
    ),
    Rating(
        "completed_over_expected",
        "Passes over expected",
        "Passes completed, less the number that an average player would complete from the same attempts.",
        _CHANCES,
        "pass_surplus",
        unit="passes",
        decimals=2,
        total_decimals=1,
        is_style=True,
    ),
)
# A metric is a rating's total or its rate.
BY_METRIC = {metric: rating for rating in RATINGS for metric in rating.metrics}


def meanings(tally: str) -> dict[str, str]:
    """The totals that one stage adds up."""
    return {rating.name: rating.meaning for rating in RATINGS if rating.tally == tally}


def spell_metric(typed: str) -> str:
    """`xT per 90` is `xt_per90`."""
    return slug(typed).replace("-", "_").replace("per_90", "per90")


def find_metric(typed: str) -> str:
    if (metric := spell_metric(typed)) not in BY_METRIC:
        raise unknown("metric", metric, BY_METRIC)
    return metric
