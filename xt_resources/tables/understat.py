"""What Understat publishes: shots with its own xG, and a few totals for each match and player."""

from dataclasses import replace

from xt_resources.tables.matches import HOLDINGS, MATCH_ID, MATCHES, PLAYER, PLAYER_ID, RAW_MATCHES, TEAM_ID
from xt_resources.tables.schema import Column, Table

SHOT_SITUATIONS = ("open_play", "set_piece", "penalty")
SHOT_RESULTS = ("goal", "saved", "blocked", "off_target")

RAW_UNDERSTAT = replace(
    RAW_MATCHES, name="raw_understat", description="A file that `raw/` holds from Understat."
)

UNDERSTAT_HOLDINGS = replace(
    HOLDINGS,
    name="understat_holdings",
    description="How much of a league-season is held from Understat.",
    columns=(Column("source", "VARCHAR", "Always `understat`."), *HOLDINGS.columns[1:]),
)

UNDERSTAT_MATCHES = Table(
    "understat_matches",
    "A match on Understat's fixture list, played or not.",
    (
        *MATCHES.pick("match_id", "kickoff", "home_team_id", "home_team", "away_team_id", "away_team"),
        Column("is_played", "BOOLEAN", "Understat shows a result."),
        *(
            Column(f"{side}_{name}", kind, f"The {side} team's {what}.", nullable=True)
            for name, kind, what in (
                ("goals", "INTEGER", "goals"),
                ("xg", "DOUBLE", "xG, with the shots of one attack combined"),
                ("deep", "INTEGER", "deep completions"),
                ("ppda", "DOUBLE", "passes allowed per defensive action"),
            )
            for side in ("home", "away")
        ),
        Column("has_shots", "BOOLEAN", "Its shots are held."),
        *MATCHES.pick("flag"),
    ),
    key=("match_id",),
    published=True,
)

UNDERSTAT_SHOTS = Table(
    "understat_shots",
    "A shot or own goal, as Understat has it.",
    (
        MATCH_ID,
        Column("shot_no", "INTEGER", "Counts the match's shots from 1."),
        Column("minute", "INTEGER", "The minute on the clock."),
        replace(TEAM_ID, description="The team that shot, or that conceded the own goal."),
        replace(PLAYER_ID, nullable=True),
        replace(PLAYER, nullable=True),
        Column("x", "DOUBLE", "Metres from the team's own goal line, up to 105.", nullable=True),
        Column("y", "DOUBLE", "Metres from the team's right touchline, up to 68.", nullable=True),
        Column("xg", "DOUBLE", "Understat's xG."),
        Column("situation", "VARCHAR", "How it came about.", values=SHOT_SITUATIONS),
        Column("result", "VARCHAR", "The woodwork is off target.", values=(*SHOT_RESULTS, "own_goal")),
    ),
    key=("match_id", "shot_no"),
    published=True,
)

_CHAINS = (
    Column("xg_chain", "DOUBLE", "Understat's own xGChain.", nullable=True),
    Column("xg_buildup", "DOUBLE", "Understat's own xGBuildup.", nullable=True),
)

UNDERSTAT_APPEARANCES = Table(
    "understat_appearances",
    "A player in a match, where Understat's roster is held.",
    (
        MATCH_ID,
        TEAM_ID,
        PLAYER_ID,
        PLAYER,
        Column("minutes", "INTEGER", "Minutes played, out of 90."),
        Column("sent_off_minute", "INTEGER", "When the player was dismissed from the pitch.", nullable=True),
        *_CHAINS,
    ),
    key=("match_id", "player_id"),
    published=True,
)

UNDERSTAT_PLAYERS = Table(
    "understat_players",
    "A player's season, as Understat totals it.",
    (
        PLAYER_ID,
        PLAYER,
        Column("team", "VARCHAR", "The team's name, or several with commas between."),
        Column("minutes", "INTEGER", "Minutes played, at 90 a match."),
        Column("xg", "DOUBLE", "Understat's xG.", nullable=True),
        *_CHAINS,
    ),
    key=("player_id",),
    published=True,
)
