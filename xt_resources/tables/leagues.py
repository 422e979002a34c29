"""How strong leagues are, and what that does to an estimate."""

from dataclasses import replace

from xt_resources.tables.estimates import PLAYER_ESTIMATES
from xt_resources.tables.schema import LEAGUE, SEASON, Column, Scope, Table

# A move counts in full with this many minutes on each side of it, and leagues are compared from so many full moves.
FULL_MOVE = 900
FEWEST_MOVES = 5

_RATING = (
    *PLAYER_ESTIMATES.pick("metric"),
    Column("is_keepers", "BOOLEAN", "It is for goalkeepers, who are judged by goalkeepers' moves alone."),
)

LEAGUE_STRENGTHS = Table(
    "league_strengths",
    "One league against another under a per-90 metric, from the players who moved in any season held.",
    (
        LEAGUE,
        Column("against", "VARCHAR", "The league that it is compared with."),
        *_RATING,
        Column("movers", "INTEGER", "Moves straight between the two, either way."),
        Column(
            "full_moves",
            "DOUBLE",
            f"What all that links them is worth, through other leagues too, in moves with {FULL_MOVE} minutes on "
            "each side.",
        ),
        Column(
            "is_ratio", "BOOLEAN", "False for a rating that can be negative, whose strength is a difference."
        ),
        Column(
            "strength",
            "DOUBLE",
            "How much better a player of `league` would stand against the average of `against`. Above 1, or above 0 "
            f"for a difference, `league` is the stronger. Null under {FEWEST_MOVES} full moves.",
            nullable=True,
        ),
        Column("low", "DOUBLE", "The lower end of its 90% interval.", nullable=True),
        Column("high", "DOUBLE", "Its upper end.", nullable=True),
    ),
    key=("league", "against", "metric", "is_keepers"),
    scope=Scope.HOME,
    published=True,
)

LEAGUE_TRANSLATIONS = Table(
    "league_translations",
    "What turns a league-season's rate into another league's: `rate * factor + shift`. No row if too few have moved.",
    (
        LEAGUE,
        SEASON,
        replace(LEAGUE, name="in_league", description="The other league, in the nearest season held."),
        *_RATING,
        Column("factor", "DOUBLE", "The strength, and the ratio of the two averages. 1 for a difference."),
        Column("shift", "DOUBLE", "The strength, and the gap between the two averages. 0 for a ratio."),
        Column("factor_error", "DOUBLE", "The standard error of `factor`."),
        Column("shift_error", "DOUBLE", "The standard error of `shift`."),
    ),
    key=("league", "season", "in_league", "metric", "is_keepers"),
    scope=Scope.HOME,
    published=True,
)
