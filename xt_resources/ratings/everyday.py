"""The everyday numbers: the counts that any match report has, and how often they came off."""

from functools import partial

from xt_resources.ratings.rating import count, share

# From and to, in metres. Most passes recorded as shorter were blocked, and were meant to go further.
PASS_LENGTHS = {"short": (5, 15), "medium": (15, 30), "long": (30, 200)}
_PASSING, _DRIBBLING, _CHANCES = "Passing", "Dribbling", "Creating chances"
_DEFENDING, _DISCIPLINE = "Defending", "Fouls and cards"
_LENGTH_WORDS = {
    "short": "from 5 m to under 15 m",
    "medium": "from 15 m to under 30 m",
    "long": "of 30 m or more",
}

_cost = partial(count, is_lower_better=True, caution="Fewer is better: those listed first have most.")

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
    count(
        "shots_on_target",
        "Shots on target",
        "Goals, and shots that were saved or cleared off the line.",
        "Shooting",
    ),
    count(
        "box_touches",
        "Touches in the box",
        "Passes, shots, take-ons and other touches in the opponent's penalty area. A carry is not one.",
        "Receiving",
        "touches",
    ),
    count(
        "shot_creating_actions",
        "Shot-creating actions",
        "The last two passes, take-ons, fouls won, shots or ball wins before a shot, in the same attack. "
        "A player counts once for each shot.",
        _CHANCES,
        "actions",
    ),
    count(
        "goal_creating_actions",
        "Goal-creating actions",
        "Shot-creating actions before a goal.",
        _CHANCES,
        "actions",
    ),
    count(
        "passes_attempted",
        "Passes attempted",
        "Passes tried, without crosses, throws and passes to a player offside.",
        _PASSING,
        "passes",
    ),
    count("passes_completed", "Passes completed", "Passes that reached a team-mate.", _PASSING, "passes"),
    share(
        "pass_completion", "Pass completion", _PASSING, "passes_completed", "passes_attempted", "passes", 100
    ),
    *(
        share(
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
    count("long_balls", "Long balls", "Passes tried that the provider marks as long, or as high.", _PASSING),
    count("through_balls", "Through balls", "Passes tried that were played behind the defence.", _PASSING),
    count("crosses", "Crosses", "Crosses tried, with corners and free kicks that were crossed.", _PASSING),
    share("cross_completion", "Cross completion", _PASSING, "crosses_completed", "crosses", "crosses", 20),
    count("take_ons", "Take-ons", "Attempts to dribble past an opponent.", _DRIBBLING),
    count("take_ons_won", "Take-ons won", "Dribbles that beat the opponent.", _DRIBBLING, "take-ons"),
    share("take_on_success", "Take-on success", _DRIBBLING, "take_ons_won", "take_ons", "take-ons", 20),
    count("fouls_won", "Fouls won", "Fouls suffered.", _DRIBBLING),
    share(
        "aerial_win_rate", "Aerial win rate", _DEFENDING, "aerials_won", "aerial_duels", "aerial duels", 20
    ),
    count(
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
