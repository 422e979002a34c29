"""The rate to expect of a player from here on, and what it is worked out from."""

from dataclasses import replace

from xt_resources.ratings import ESTIMATED
from xt_resources.ratings.everyday import PARTS
from xt_resources.tables.fitted import model_table
from xt_resources.tables.matches import APPEARANCES, MATCH_ID, MATCHES, PLAYER, PLAYER_ID
from xt_resources.tables.roles import ROLE
from xt_resources.tables.schema import LEAGUE, SEASON, Column, Scope, Table
from xt_resources.tables.scores import MODEL_SCORES

# A regular's season: `low` and `high` are for the rate over this long.
MINUTES_AHEAD = 2000

# Not estimated for their own sake, but they say something about the ratings that are.
CIRCUMSTANCES = {
    "team_npxg": "The team's non-penalty xG, times the share of the match played.",
    "opponent_npxg": "The same of the opponent.",
    "team_xt": "The team's xT, times the share of the match played.",
    "opponent_xt": "The same of the opponent.",
    "possession": "The team's share of touches while the player was on, for each 90 minutes played.",
    "off_the_bench": "Time played as a substitute, in 90 minutes.",
    # What a player tries is steadier than what comes off.
    "crosses_tried": "Open-play crosses, completed or not.",
    "set_pieces_taken": "Corners and free kicks in the opponent's half.",
    "nearness": "How near the goal the player's open-play passes, take-ons and shots began, added up.",
    "nearer_by_passes": "The nearness that open-play passes would have gained, completed or not, crosses aside.",
    "nearer_by_carries": "The nearness that carries gained.",
    "wide_actions": "Open-play moves from the flanks of the final third.",
    **PARTS,
}

ESTIMATE_EVIDENCE = Table(
    "estimate_evidence",
    "What a player did in a match, with xT under the matrix that ranks.",
    (
        MATCH_ID,
        *MATCHES.pick("kickoff"),
        *APPEARANCES.pick("team_id", "player_id", "player", "started", "birth_date", "minutes"),
        replace(ROLE, description="The player's role over all that is held of this league-season."),
        *(Column(rating.name, "DOUBLE", rating.meaning, nullable=True) for rating in ESTIMATED),
        *(Column(name, "DOUBLE", meaning, nullable=True) for name, meaning in CIRCUMSTANCES.items()),
    ),
    key=("match_id", "player_id"),
)
ESTIMATE_WEIGHTS = model_table("estimate_weights", "How a player's matches become an estimate.")

PLAYER_ESTIMATES = Table(
    "player_estimates",
    "A player's season under a per-90 metric, with the rate to expect after its last match held.",
    (
        replace(LEAGUE, description="The league that the player played in most that season."),
        SEASON,
        Column("ranked_with", "VARCHAR", "`leagues`, which are ranked together, or a tournament's name."),
        PLAYER_ID,
        PLAYER,
        replace(ROLE, description="The player's one role that season, as in `player_seasons`."),
        Column("metric", "VARCHAR", "A share or a per-90 column of `player_ratings`, such as `xt_per90`."),
        Column("minutes", "DOUBLE", "Time on the pitch that season, for all the player's teams."),
        Column("observed", "DOUBLE", "The rate in those minutes."),
        Column("estimate", "DOUBLE", "The rate to expect from here on, in like circumstances."),
        Column(
            "low",
            "DOUBLE",
            f"The lower end of a 90% interval for the rate that will be observed over {MINUTES_AHEAD:,} "
            "minutes in the year ahead.",
        ),
        Column("high", "DOUBLE", "Its upper end."),
        Column(
            "standard_error",
            "DOUBLE",
            "The doubt about the underlying rate in that year, without the luck of its matches.",
        ),
    ),
    key=("season", "ranked_with", "player_id", "metric"),
    scope=Scope.HOME,
    published=True,
)
ESTIMATE_SCORES = MODEL_SCORES.part("estimate_scores", "Estimates against the rates that followed them.")
