"""Expected passing."""

from dataclasses import replace

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.matches import PLAYER, PLAYER_ID, POSITION, TEAM, TEAM_ID
from xt_resources.tables.ratings import PLAYER_RATINGS, TEAM_RATINGS, player_tally_tables
from xt_resources.tables.schema import Column, Scope, Table
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

XPASS_MODEL = model_table("xpass_model", "The expected-passing model: a part for each fold of matches.")

PASS_VALUES = ACTIONS.extension(
    "pass_values",
    "A pass's expected completion.",
    Column("xpass", "DOUBLE", "A pass's chance of being completed, from trees that never saw its match."),
)

THIRDS = ("defensive", "middle", "attacking")
_THIRD = Column("third", "VARCHAR", "The third of the pitch that the passes started in.", values=THIRDS)
_PER_100 = Column(
    "completed_over_expected_per100",
    "DOUBLE",
    "`completed_over_expected` for every 100 passes. Compare it within a position.",
    nullable=True,
)
_COUNTS = (
    Column("passes", "INTEGER", "Passes attempted, with crosses and restarts."),
    Column("completed", "INTEGER", "Passes completed."),
    Column("expected_completed", "DOUBLE", "The sum of the passes' `xpass`.", nullable=True),
    Column("completed_over_expected", "DOUBLE", "`completed` less `expected_completed`.", nullable=True),
    _PER_100,
)

PASSING_RATINGS = Table(
    "passing_ratings",
    "A player's passing in one third, in a season at one team. The whole pitch is in `player_ratings`.",
    (TEAM_ID, TEAM, PLAYER_ID, PLAYER, POSITION, _THIRD, *_COUNTS),
    key=("team_id", "player_id", "third"),
    published=True,
)
TEAM_PASSING_RATINGS = Table(
    "team_passing_ratings",
    "A team's passing in one third, in a season. The whole pitch is in `team_ratings`.",
    (TEAM_ID, TEAM, _THIRD, *_COUNTS),
    key=("team_id", "third"),
    published=True,
)
PLAYER_PASSING = PLAYER_RATINGS.extension(
    "player_passing", "A player's passing in a season.", *_COUNTS[:3], _PER_100
)
# Kept by match as well, so that leaderboards can rank it with an interval.
PLAYER_MATCH_SURPLUS, PLAYER_SURPLUS = player_tally_tables("pass_surplus")
TEAM_PASSING = TEAM_RATINGS.extension("team_passing", "A team's passing in a season.", *_COUNTS)

XPASS_SCORES = MODEL_SCORES.part("xpass_scores", "Expected passing, scored on later matches.")
XPASS_CALIBRATION = MODEL_CALIBRATION.part("xpass_calibration", "Held-out `xpass` beside completions.")

_INTERVAL = (
    Column("low", "DOUBLE", "The lower end of its 90% interval."),
    Column("high", "DOUBLE", "The upper end of its 90% interval."),
)


def _residuals(by: Column, *more: Column) -> Table:
    return Table(
        f"xpass_by_{by.name}",
        f"Completed less expected passes by {by.name}, in held-out matches. Filled by `xt evaluate`.",
        (
            by,
            *more,
            *_COUNTS[:3],
            Column("error", "DOUBLE", "Completed less expected, in percentage points."),
            Column("standard_error", "DOUBLE", "Of `error`, from resampling matches."),
            *_INTERVAL,
        ),
        key=(by.name,),
        scope=Scope.HOME,
        published=True,
    )


XPASS_BY_ZONE = _residuals(
    Column("zone", "INTEGER", "Where the passes started, of 6 x 3 zones."),
    Column("x0", "DOUBLE", "The zone's edge nearer the team's own goal, in metres."),
    Column("x1", "DOUBLE", "Its edge nearer the goal attacked."),
    Column("y0", "DOUBLE", "Its edge nearer the right touchline."),
    Column("y1", "DOUBLE", "Its edge nearer the left touchline."),
)
XPASS_BY_POSITION = _residuals(
    replace(POSITION, description="The passer's position in that match.", nullable=False)
)
XPASS_BY_SCORE = _residuals(
    Column("score", "INTEGER", "The passing team's lead in goals, cut off at 2 and -2.")
)
XPASS_ODDS_RATIOS = Table(
    "xpass_odds_ratios",
    "What a flag does to the odds of completion in the logistic baseline. Filled by `xt evaluate`.",
    (
        Column("flag", "VARCHAR", "The kind of pass, `goalkeeper` or `at_home`."),
        Column("passes", "INTEGER", "Passes with the flag that the baseline was fitted on."),
        Column("odds_ratio", "DOUBLE", "The odds with the flag over those without. Below 1 is harder."),
        *_INTERVAL,
    ),
    key=("flag",),
    scope=Scope.HOME,
    published=True,
)
