"""The ratings for taking and making chances."""

from xt_resources.ratings.rating import Rating

_SHOOTING, _CHANCES = "Shooting", "Creating chances"

RATINGS = (
    Rating(
        "goals",
        "Goals",
        "Goals, with penalties and without own goals.",
        _SHOOTING,
        "shooting",
        decimals=2,
        is_count=True,
    ),
    Rating(
        "shots",
        "Shots",
        "Shots, with penalties.",
        _SHOOTING,
        "shooting",
        unit="shots",
        decimals=2,
        is_count=True,
    ),
    Rating("xg", "xG", "Expected goals: each shot's chance of going in, added up.", _SHOOTING, "shooting"),
    Rating("npxg", "Non-penalty xG", "Expected goals without penalties.", _SHOOTING, "shooting"),
    Rating(
        "assists",
        "Assists",
        "Goals that the player set up, as the provider credits them where it does.",
        _CHANCES,
        "shooting",
        decimals=2,
        is_count=True,
    ),
    Rating(
        "xa",
        "xA",
        "Expected assists: the xG of the shots that the player set up, set pieces included.",
        _CHANCES,
        "shooting",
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
    ),
)
