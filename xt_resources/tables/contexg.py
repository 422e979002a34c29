"""contexG: what each performance says about a team's later results."""

from xt_resources.tables.matches import FIXTURES, MATCH_ID, MATCHES, TEAM, TEAM_ID, TRAINING_SET
from xt_resources.tables.schema import LEAGUE, SEASON, Column, Scope, Table
from xt_resources.tables.scores import MODEL_SCORES

SOURCE = Column("source", "VARCHAR", "`understat`, or the provider of the home's events. Ids are its own.")
SIDES = ("home", "away")
SCORES = ("leading", "level", "trailing")
NUMBERS = {"even": "with equal numbers", "up": "with a player more", "down": "with a player fewer"}
GAME_STATES = tuple(f"{score}_{numbers}" for score in SCORES for numbers in NUMBERS)

# These add up to contexG.
CONTRIBUTIONS = {
    "open_play": "open-play shots",
    "set_pieces": "set-piece shots",
    "penalties": "penalties",
    "goals": "goals scored",
    "deep": "deep completions",
    "pressing": "its own PPDA",
    "press_resistance": "its opponent's PPDA",
    "game_state": "time spent leading or trailing",
    "ten_men": "time with a player more or fewer",
    "base": "the constant that puts it on the scale of goals, raised where the total would be below 0",
}

_TEAMS = ("home_team_id", "home_team", "away_team_id", "away_team")
_KICKOFF = MATCHES.pick("kickoff")

CONTEXG_FEATURES = Table(
    "contexg_features",
    "What a team did in a match: the inputs of contexG.",
    (
        SOURCE,
        MATCH_ID,
        *_KICKOFF,
        Column("is_home", "BOOLEAN", "The home team."),
        TEAM_ID,
        TEAM,
        Column("goals", "INTEGER", "Its goals, with the opponent's own goals."),
        Column("xg", "DOUBLE", "Its xG."),
        Column("shot_xg", "DOUBLE[]", "Each shot's xG. Null if the shots are not held.", nullable=True),
        Column("shot_situation", "VARCHAR[]", "For each: `open_play`, `set_piece` or `penalty`.", True),
        Column("shot_result", "VARCHAR[]", "For each: `goal`, `saved`, `blocked` or `off_target`.", True),
        Column(
            "deep", "INTEGER", "Passes completed to within 20 m of goal, crosses and restarts aside.", True
        ),
        Column("ppda", "DOUBLE", "Opponents' passes in their own 60% for each defensive action there.", True),
        *(
            Column(f"minutes_{score}_{numbers}", "DOUBLE", f"Minutes {score}, {words}.", nullable=True)
            for score in SCORES
            for numbers, words in NUMBERS.items()
        ),
        *MATCHES.pick("flag"),
    ),
    key=("source", "match_id", "is_home"),
    published=True,
)

CONTEXG_FIXTURES = Table(
    "contexg_fixtures",
    "A match still to be played.",
    (SOURCE, MATCH_ID, *FIXTURES.pick("kickoff"), *MATCHES.pick(*_TEAMS)),
    key=("source", "match_id"),
)

CONTEXG_TRAINING_SET = Table(
    "contexg_training_set",
    "A league-season that a source's contexG weights are fitted on, if there are enough.",
    (SOURCE, *TRAINING_SET.pick("league", "season", "is_finished")),
    key=("source", "league", "season"),
    scope=Scope.HOME,
    published=True,
)

CONTEXG_TRAINING = Table(
    "contexg_training",
    "The rows of `contexg_features` that the weights are fitted on.",
    (LEAGUE, SEASON, *CONTEXG_FEATURES.columns),
    key=("league", "season", *CONTEXG_FEATURES.key),
    scope=Scope.HOME,
)

CONTEXG_WEIGHTS = Table(
    "contexg_weights",
    "A weight of the contexG model. All leagues of a source share them.",
    (
        SOURCE,
        Column("weight", "VARCHAR", "Its name."),
        Column("value", "DOUBLE", "The value in use."),
        Column("prior", "DOUBLE", "The built-in value, which a fit starts from and is drawn towards."),
        Column("is_fitted", "BOOLEAN", "Learned from this home's matches. Otherwise the prior stands."),
        Column("transform", "VARCHAR", "What is done to each shot's xG before it is weighted."),
        Column("description", "VARCHAR", "What it does."),
    ),
    key=("source", "weight"),
    scope=Scope.HOME,
    published=True,
)

CONTEXG_MATCHES = Table(
    "contexg_matches",
    "A match, with each team's contexG and the parts that add up to it.",
    (
        SOURCE,
        *MATCHES.pick("match_id", "kickoff", *_TEAMS, "home_goals", "away_goals"),
        *(Column(f"{side}_xg", "DOUBLE", f"The {side} team's xG.") for side in SIDES),
        *(Column(f"{side}_contexg", "DOUBLE", f"The {side} team's contexG.") for side in SIDES),
        *(
            Column(f"{side}_from_{name}", "DOUBLE", f"The part of the {side} team's contexG from {what}.")
            for side in SIDES
            for name, what in CONTRIBUTIONS.items()
        ),
        *MATCHES.pick("flag"),
    ),
    key=("source", "match_id"),
    published=True,
)

CONTEXG_TEAMS = Table(
    "contexg_teams",
    "A team's season, in totals.",
    (
        SOURCE,
        TEAM_ID,
        TEAM,
        Column("matches", "INTEGER", "Matches rated."),
        *(
            Column(f"{name}_{way}", kind, f"{words} {way}.")
            for name, kind, words in (
                ("goals", "INTEGER", "Goals"),
                ("xg", "DOUBLE", "xG"),
                ("contexg", "DOUBLE", "contexG"),
            )
            for way in ("for", "against")
        ),
    ),
    key=("source", "team_id"),
    published=True,
)

CONTEXG_RATINGS = Table(
    "contexg_ratings",
    "A team's ratings after a match. They compare teams within a league, where about 0 is average.",
    (
        SEASON,
        SOURCE,
        MATCH_ID,
        *_KICKOFF,
        TEAM_ID,
        TEAM,
        Column("attack", "DOUBLE", "Added to the log of the team's scoring rate. Higher is better."),
        Column("defence", "DOUBLE", "Added to the log of its opponents' scoring rate. Lower is better."),
    ),
    key=("source", "season", "match_id", "team_id"),
    scope=Scope.LEAGUE,
    published=True,
)

CONTEXG_FORECASTS = Table(
    "contexg_forecasts",
    "A match's chances, from the ratings before it. A fixture still to be played uses the latest.",
    (
        SEASON,
        *CONTEXG_FIXTURES.columns,
        Column("is_played", "BOOLEAN", "The result is in `contexg_matches`."),
        Column(
            "is_true_forecast",
            "BOOLEAN",
            "It could have been made at the time: no weight, xG model or rating saw this match or a later one.",
        ),
        *(Column(f"{side}_rate", "DOUBLE", f"The goals expected of the {side} team.") for side in SIDES),
        Column("home_win", "DOUBLE", "The chance that the home team wins."),
        Column("draw", "DOUBLE", "The chance of a draw."),
        Column("away_win", "DOUBLE", "The chance that the away team wins."),
    ),
    key=("source", "season", "match_id"),
    scope=Scope.LEAGUE,
    published=True,
)

CONTEXG_SCORES = MODEL_SCORES.part("contexg_scores", "How well goals, xG and contexG forecast later results.")
