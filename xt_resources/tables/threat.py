"""Counts, matrices and their parts, and the value of each action."""

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import MATCH_ID
from xt_resources.tables.schema import Column, Scope, Table
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

MATRIX_ID = Column("matrix_id", "VARCHAR", "Names the matrix. Values compare only under one matrix.")
RECIPE = Column("recipe", "VARCHAR", "The recipe, or the name of an imported matrix.")
SCOPE = Column(
    "scope",
    "VARCHAR",
    "`pooled`, a league, a league and season, `imported`, or `kept` for a pinned older matrix.",
)
ZONE = Column("zone", "INTEGER", "Counts the matrix's zones from 0.")

# How the ball comes to be in a zone, and what a matrix that knows it calls each value.
ARRIVALS = {
    "feet": "that arrives by a ground pass, a carry or a take-on, or is won",
    "header": "that arrives by a headed pass",
    "long_pass": "that arrives by a long pass",
    "through_ball": "that arrives by a through ball, or by its receiver's run",
    "cross": "that arrives by a cross",
    "corner": "that arrives from a corner",
    "free_kick": "that arrives from a free kick, a goal kick or a kick-off",
    "throw_in": "that arrives from a throw-in",
    "corner_to_take": "placed for a corner",
    "free_kick_to_take": "placed for a free kick, a goal kick or a kick-off",
    "throw_in_to_take": "held for a throw-in",
}
ARRIVAL_COLUMNS = [f"xt_{arrival}" for arrival in ARRIVALS]

ZONE_COUNTS = Table(
    "zone_counts",
    "What happened from each zone in a match, under a recipe.",
    (
        RECIPE,
        MATCH_ID,
        Column("cells", "INTEGER[]", "Each a zone and an outcome, as `threat.counts.Cells` numbers them."),
        Column("counts", "INTEGER[]", "How often each happened."),
    ),
    key=("recipe", "match_id"),
)

ZONE_SHOTS = Table(
    "zone_shots",
    "A shot that a recipe counts. Its xG is joined when a matrix is fitted.",
    (RECIPE, *ACTIONS.pick("match_id", "action_no"), ZONE),
    key=("recipe", "match_id", "action_no"),
)

ZONE_ARRIVALS = Table(
    "zone_arrivals",
    "How the ball came to a zone in a match and what followed, under a recipe that knows arrivals.",
    (
        RECIPE,
        MATCH_ID,
        Column("arrival", "INTEGER", "Counts `ARRIVALS` from 0."),
        ZONE,
        Column("action_no", "INTEGER", "The shot that followed within the horizon, or 0 for none."),
        Column("arrived", "INTEGER", "How often the ball came there so."),
        Column("played_on", "INTEGER", "How often the team then moved or shot."),
        Column("goals", "INTEGER", "How often it scored within the horizon."),
    ),
    key=("recipe", "match_id", "arrival", "zone", "action_no"),
)


def _part(name: str, description: str, kind: str = "DOUBLE") -> Column:
    """An imported matrix has values and nothing else."""
    return Column(name, kind, description, nullable=True)


XT_MATRICES = Table(
    "xt_matrices",
    "A zone of a matrix. Coordinates are metres; the team attacks x = 105, and y = 0 is its right touchline.",
    (
        MATRIX_ID,
        RECIPE,
        SCOPE,
        ZONE,
        Column("x0", "DOUBLE", "The zone's edge nearer the team's own goal."),
        Column("x1", "DOUBLE", "Its edge nearer the goal attacked."),
        Column("y0", "DOUBLE", "Its edge nearer the right touchline."),
        Column("y1", "DOUBLE", "Its edge nearer the left touchline."),
        Column("xt", "DOUBLE", "The chance of scoring within the horizon, from an action here."),
        _part("xt_low", "The lower end of its 90% interval."),
        _part("xt_high", "The upper end of its 90% interval."),
        _part("threat_against", "The xT that the opponent can expect to be handed, within the horizon."),
        _part("move_probability", "The chance that an action here moves the ball and keeps it."),
        _part("shot_probability", "The chance that it is a shot."),
        _part("goal_probability", "The chance that a shot from here scores."),
        _part(
            "moves", "Moves counted from here that kept the ball, before mirroring and borrowing.", "BIGINT"
        ),
        _part("losses", "Moves counted from here that lost it.", "BIGINT"),
        _part("shots", "Shots counted from here.", "BIGINT"),
        _part("goals", "Goals from those shots.", "BIGINT"),
        *(
            _part(column, f"The xT here of a ball {meaning}. Null if the recipe does not know arrivals.")
            for column, meaning in zip(ARRIVAL_COLUMNS, ARRIVALS.values(), strict=True)
        ),
    ),
    key=("matrix_id", "zone"),
    scope=Scope.HOME,
    published=True,
)

XT_TRANSITIONS = Table(
    "xt_transitions",
    "Where the ball goes from one zone of a matrix.",
    (
        MATRIX_ID,
        ZONE,
        Column("to_zone", "INTEGER", "Where the move ends."),
        Column("moves", "BIGINT", "Moves counted, before mirroring and borrowing."),
        Column("probability", "DOUBLE", "The chance that an action in `zone` takes the ball there."),
    ),
    key=("matrix_id", "zone", "to_zone"),
    scope=Scope.HOME,
    published=True,
)

XT_HORIZONS = Table(
    "xt_horizons",
    "A zone's xT at each horizon up to the recipe's own, or up to 50.",
    (
        MATRIX_ID,
        Column("horizon", "INTEGER", "How many actions ahead are counted."),
        ZONE,
        *XT_MATRICES.pick("xt"),
    ),
    key=("matrix_id", "horizon", "zone"),
    scope=Scope.HOME,
    published=True,
)

XT_RECIPES = Table(
    "xt_recipes",
    "A matrix, with the choices and the data that made it.",
    (
        MATRIX_ID,
        RECIPE,
        SCOPE,
        Column("choices", "VARCHAR", "The recipe's settings, as JSON."),
        Column("trained_on", "VARCHAR", "The league-seasons counted, or the file imported."),
        _part("matches", "Matches counted.", "INTEGER"),
        _part("reference_share", "How much of it is the reference's counts. Null if none is."),
    ),
    key=("matrix_id",),
    scope=Scope.HOME,
    published=True,
)


def _matrix_tables(matrices: str, prefix: str, what: str, scope: Scope) -> tuple[Table, Table, Table, Table]:
    return (
        XT_MATRICES.part(matrices, f"The zones of {what}.", scope),
        XT_TRANSITIONS.part(f"{prefix}_transitions", f"The transitions of {what}.", scope),
        XT_HORIZONS.part(f"{prefix}_horizons", f"The surface at each horizon of {what}.", scope),
        XT_RECIPES.part(f"{prefix}_recipes", f"The choices behind {what}.", scope),
    )


POOLED = POOLED_MATRIX, POOLED_TRANSITIONS, POOLED_HORIZONS, POOLED_RECIPES = _matrix_tables(
    "pooled_matrix", "pooled", "each recipe's matrix for all leagues", Scope.HOME
)
BY_LEAGUE = LEAGUE_MATRICES, LEAGUE_TRANSITIONS, LEAGUE_HORIZONS, LEAGUE_RECIPES = _matrix_tables(
    "league_matrices", "league", "each recipe's matrix for a league", Scope.LEAGUE
)
BY_SEASON = SEASON_MATRICES, SEASON_TRANSITIONS, SEASON_HORIZONS, SEASON_RECIPES = _matrix_tables(
    "season_matrices", "season", "each recipe's matrix for a league-season", Scope.SEASON
)
STORED = STORED_MATRICES, STORED_TRANSITIONS, STORED_HORIZONS, STORED_RECIPES = _matrix_tables(
    "stored_matrices",
    "stored",
    "the imported matrices, and a pinned one that is no longer fitted",
    Scope.HOME,
)

POOLED_COUNTS = Table(
    "pooled_counts",
    "The pooled counts that a league's or a season's matrix borrows from.",
    (
        RECIPE,
        Column("cell", "INTEGER", "A zone and an outcome, as in `zone_counts`."),
        Column("count", "DOUBLE", "How often it happened, after mirroring and borrowing."),
    ),
    key=("recipe", "cell"),
    scope=Scope.HOME,
)

RATING_MATRICES = Table(
    "rating_matrices",
    "A matrix that rates players.",
    (
        Column("purpose", "VARCHAR", "`ranking`, `league`, or `recipe` for `recipe_ratings`."),
        Column("name", "VARCHAR", "The league or the recipe; empty for `ranking`."),
        Column("matrix", "VARCHAR", "Its id, recipe, zones and values, as JSON."),
    ),
    key=("purpose", "name"),
    scope=Scope.HOME,
)

ACTION_VALUES = ACTIONS.extension(
    "action_values",
    "The value of each move and lost ball.",
    Column("start_arrival", "VARCHAR", "How the ball came to where it starts.", True, tuple(ARRIVALS)),
    Column("end_arrival", "VARCHAR", "How a move sends the ball on.", True, tuple(ARRIVALS)),
    Column("start_xt", "DOUBLE", "What the ball was worth there, having come so.", nullable=True),
    Column("end_xt", "DOUBLE", "What it is worth where a completed move takes it.", nullable=True),
    Column("xt", "DOUBLE", "A completed move's `end_xt` less its `start_xt`. Signed.", nullable=True),
    Column("rated_xt", "DOUBLE", "What it adds to the rating `xt`. Null if the rating leaves it out.", True),
    Column("net_xt", "DOUBLE", "As `xt`, less threat against. A lost ball has its cost here.", nullable=True),
)

XT_SCORES = MODEL_SCORES.part("xt_scores", "Held-out scores of each recipe.")
XT_CALIBRATION = MODEL_CALIBRATION.part("xt_calibration", "Each recipe's held-out values beside goals.")
