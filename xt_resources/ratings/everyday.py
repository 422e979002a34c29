"""The everyday numbers: the counts that any match report has, and how often they came off."""

from functools import partial

from xt_resources.ratings.rating import Rating

# From and to, in metres. Most passes recorded as shorter were blocked, and were meant to go further.
PASS_LENGTHS = {"short": (5, 15), "medium": (15, 30), "long": (30, 200)}
_PASSING, _DRIBBLING, _CHANCES = "Passing", "Dribbling", "Creating chances"
_DEFENDING, _DISCIPLINE = "Defending", "Fouls and cards"
_LENGTH_WORDS = {
    "short": "from 5 m to under 15 m",
    "medium": "from 15 m to under 30 m",
    "long": "of 30 m or more",
}


def _count(name: str, label: str, meaning: str, family: str, unit: str = "", is_cost: bool = False) -> Rating:
    unit = unit or label.lower()
    return Rating(
        name,
        label,
        meaning,
        family,
        "counts",
        unit=unit,
        decimals=2,
        is_count=True,
        is_lower_better=is_cost,
        caution="Fewer is better: those listed first have most." if is_cost else "",
        why_empty=f"the provider of these matches does not record {unit}",
    )


def _share(
    name: str, label: str, family: str, successes: str, attempts: str, what: str, fewest: int
) -> Rating:
    return Rating(
        name,
        label,
        f"The share of {what} that came off, from 0 to 1.",
        family,
        None,
        unit="share",
        successes=successes,
        attempts=attempts,
        min_attempts=fewest,
        caution=f"It takes {fewest} attempts to be ranked by it.",
        why_empty=f"the provider of these matches does not record {what}",
    )


_cost = partial(_count, is_cost=True)

# Counted only for a share. They are columns of the ratings' tables, and no one is ranked by them.
PARTS = {
    **{
        f"{length}_passes{ending}": f"Those of `passes{ending}` that went a distance {words}."
        for length, words in _LENGTH_WORDS.items()
        for ending in ("_attempted", "_completed")
    },
    "crosses_completed": "Those of `crosses` that reached a team-mate.",
}

# Each share's fewest attempts bring its standard error down to about 0.04 for passes, and 0.1 for the rarer things.
RATINGS = (
    _count(
        "shots_on_target",
        "Shots on target",
        "Goals, and shots that were saved or cleared off the line.",
        "Shooting",
    ),
    _count(
        "box_touches",
        "Touches in the box",
        "Passes, shots, take-ons and other touches in the opponent's penalty area. A carry is not one.",
        "Receiving",
        "touches",
    ),
    _count(
        "shot_creating_actions",
        "Shot-creating actions",
        "The last two passes, take-ons, fouls won, shots or ball wins before a shot, in the same attack. "
        "A player counts once for each shot.",
        _CHANCES,
        "actions",
    ),
    _count(
        "goal_creating_actions",
        "Goal-creating actions",
        "Shot-creating actions before a goal.",
        _CHANCES,
        "actions",
    ),
    _count(
        "passes_attempted",
        "Passes attempted",
        "Passes tried, without crosses, throws and passes to a player offside.",
        _PASSING,
        "passes",
    ),
    _count("passes_completed", "Passes completed", "Passes that reached a team-mate.", _PASSING, "passes"),
    _share(
        "pass_completion", "Pass completion", _PASSING, "passes_completed", "passes_attempted", "passes", 100
    ),
    *(
        _share(
            f"{length}_pass_completion",
            f"{length.capitalize()} pass completion",
            _PASSING,
            f"{length}_passes_completed",
            f"{length}_passes_attempted",
            f"passes {words}",
            30 if length == "long" else 50,
        )
        for length, words in _LENGTH_WORDS.items()
    ),
    _count("long_balls", "Long balls", "Passes tried that the provider marks as long, or as high.", _PASSING),
    _count("through_balls", "Through balls", "Passes tried that were played behind the defence.", _PASSING),
    _count("crosses", "Crosses", "Crosses tried, with corners and free kicks that were crossed.", _PASSING),
    _share("cross_completion", "Cross completion", _PASSING, "crosses_completed", "crosses", "crosses", 20),
    _count("take_ons", "Take-ons", "Attempts to dribble past an opponent.", _DRIBBLING),
    _count("take_ons_won", "Take-ons won", "Dribbles that beat the opponent.", _DRIBBLING, "take-ons"),
    _share("take_on_success", "Take-on success", _DRIBBLING, "take_ons_won", "take_ons", "take-ons", 20),
    _count("fouls_won", "Fouls won", "Fouls suffered.", _DRIBBLING),
    _share(
        "aerial_win_rate", "Aerial win rate", _DEFENDING, "aerials_won", "aerial_duels", "aerial duels", 20
    ),
    _count(
        "clearances", "Clearances", "Balls cleared or punched away. Blocking a cross is not one.", _DEFENDING
    ),
    _cost("dribbled_past", "Times dribbled past", "Being beaten by an opponent's take-on.", _DEFENDING),
    _cost("fouls", "Fouls", "Fouls committed.", _DISCIPLINE),
    _cost(
        "yellow_cards",
        "Yellow cards",
        "Matches played and booked in. A second yellow card is a red one.",
        _DISCIPLINE,
    ),
    _cost(
        "red_cards",
        "Red cards",
        "Dismissals from the pitch, straight or for a second yellow card.",
        _DISCIPLINE,
    ),
)
