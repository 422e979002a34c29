"""The rules of the competitions that we know, in the form in which `xt.toml` states them."""

from xt_resources.settings.leagues import SeasonRules, TieBreak

TieBreaks = tuple[TieBreak, ...]

_OVERALL: TieBreaks = ("goal_difference", "goals")
_BETWEEN: TieBreaks = ("head_to_head_points", "head_to_head_goal_difference")
_BETWEEN_WITH_GOALS: TieBreaks = (*_BETWEEN, "head_to_head_goals")
_UEFA: TieBreaks = (*_BETWEEN_WITH_GOALS, "head_to_head_again", *_OVERALL)
_FIFA: TieBreaks = (*_OVERALL, *_BETWEEN_WITH_GOALS)
_UEFA_CLUBS: dict[str, TieBreaks] = {
    "": (*_BETWEEN_WITH_GOALS, "head_to_head_away_goals", "head_to_head_again", *_OVERALL, "away_goals"),
    "2021": (*_UEFA, "away_goals", "wins", "away_wins"),
    "2024": (*_OVERALL, "away_goals", "wins", "away_wins"),
}
_AMERICAN: dict[str, TieBreaks] = {"2012": ("wins", *_OVERALL)}

ASSUMED: TieBreaks = (*_OVERALL, *_BETWEEN)
# For each competition, by the year from which they apply.
TIE_BREAKS: dict[str, dict[str, TieBreaks]] = {
    "premier-league": {"": _OVERALL, "2019": (*_OVERALL, "head_to_head_points", "head_to_head_away_goals")},
    "bundesliga": {"": (*_OVERALL, "head_to_head_goal_difference", "head_to_head_away_goals", "away_goals")},
    "la-liga": {"": (*_BETWEEN, "head_to_head_again", *_OVERALL)},
    "serie-a": {"": (*_BETWEEN, *_OVERALL)},
    "ligue-1": {
        "": ASSUMED,
        "2020": ("goal_difference", *_BETWEEN_WITH_GOALS, "head_to_head_away_goals", "goals", "away_goals"),
        "2025": ("goal_difference", *_BETWEEN, "goals", "wins", "away_wins"),
    },
    "russian-premier-league": {
        "": ("wins", *_BETWEEN_WITH_GOALS, "head_to_head_away_goals", *_OVERALL),
        "2017": ("head_to_head_points", "head_to_head_wins", *_BETWEEN_WITH_GOALS[1:], "wins", *_OVERALL),
    },
    "major-league-soccer": _AMERICAN,
    "mls": _AMERICAN,
    "indian-super-league": {"2017": (*_BETWEEN_WITH_GOALS, *_OVERALL)},
    "world-cup": {"1970": _FIFA, "2026": _UEFA},
    "womens-world-cup": {"": _FIFA},
    "copa-america": {"": _FIFA},
    "euro": {"1996": _UEFA},
    "womens-euro": {"": _UEFA},
    "african-cup-of-nations": {"": _UEFA},
    "champions-league": _UEFA_CLUBS,
    "europa-league": _UEFA_CLUBS,
}

# How many go straight down, and how many above them play off to stay up, by the year from which that applies.
RELEGATION: dict[str, dict[str, tuple[int, int]]] = {
    "premier-league": {"1995": (3, 0)},
    "la-liga": {"1999": (3, 0)},
    "serie-a": {"2005": (3, 0)},
    "bundesliga": {"1992": (3, 0), "2008": (2, 1)},
    "ligue-1": {
        "2002": (3, 0),
        "2016": (2, 1),
        "2019": (2, 0),
        "2020": (2, 1),
        "2022": (4, 0),
        "2023": (2, 1),
    },
    "russian-premier-league": {"2011": (2, 2)},
    "major-league-soccer": {"": (0, 0)},
    "mls": {"": (0, 0)},
    "indian-super-league": {"": (0, 0)},
}
# Any other league is assumed to send down about this share of its teams: 3 of 20, and 2 of 12.
ASSUMED_RELEGATED = 0.15


def _groups(teams: str) -> SeasonRules:
    """Take one team of each group, from A on. Each is one that all providers spell alike."""
    return SeasonRules(groups=dict(zip("ABCDEFGHIJKL", teams.split(), strict=False)))


SEASONS = {
    ("world-cup", "2018"): _groups("Russia Portugal France Argentina Brazil Germany Belgium Poland"),
    ("world-cup", "2022"): _groups("Qatar England Argentina France Spain Belgium Brazil Portugal"),
    ("world-cup", "2026"): _groups(
        "Mexico Canada Brazil Paraguay Germany Netherlands Belgium Spain France Argentina Portugal England"
    ),
    ("euro", "2020"): _groups("Italy Belgium Netherlands England Spain Germany"),
    ("euro", "2024"): _groups("Germany Spain England France Belgium Portugal"),
    ("premier-league", "2023-24"): SeasonRules(deductions={"Everton": 8, "Forest": 4}),
    ("serie-a", "2014-15"): SeasonRules(deductions={"Parma": 7}),
    ("serie-a", "2018-19"): SeasonRules(deductions={"Chievo": 3}),
    ("serie-a", "2022-23"): SeasonRules(deductions={"Juventus": 10}),
    ("ligue-1", "2021-22"): SeasonRules(deductions={"Lyon": 1, "Nice": 1}),
    ("ligue-1", "2023-24"): SeasonRules(deductions={"Montpellier": 1}),
}
