"""What scouts and match writers ask about: ages, roles, where threat comes from, and who finds whom."""

from dataclasses import replace

from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCH_ID, SIDE, TEAM, TEAM_ID
from xt_resources.tables.ratings import PLAYER_RATINGS, team_tally_tables
from xt_resources.tables.roles import ROLE, ROLE_SIDE
from xt_resources.tables.schema import Column, Table
from xt_resources.tables.threat import MATRIX_ID

PLAYER_DETAILS = PLAYER_RATINGS.extension(
    "player_details",
    "A player's age and role in a season at one team.",
    Column("age", "INTEGER", "Age at the player's last match. Unless `is_age_exact`, an upper limit.", True),
    Column(
        "is_age_exact",
        "BOOLEAN",
        "`age` is from a birth date. If false it is the age listed when the match was saved, maybe years later.",
        nullable=True,
    ),
    ROLE,
    ROLE_SIDE,
)

ACTION_MINUTES = ACTIONS.extension(
    "action_minutes",
    "When an action happened, as a report would put it.",
    Column("minute", "VARCHAR", "The minute on the match clock, such as `68` or `90+2`."),
)
APPEARANCE_MINUTES = APPEARANCES.extension(
    "appearance_minutes",
    "When a player came on and left, as a report would put it.",
    Column("on_minute", "VARCHAR", "`on_second` on the match clock, as in `actions.minute`."),
    Column("off_minute", "VARCHAR", "`off_second` on the match clock."),
)

TEAM_MATCH_UNRECEIVED, TEAM_UNRECEIVED = team_tally_tables(
    "unreceived",
    {"unreceived_xt": "`pass_xt` with no named receiver. The players' `received_xt` is all the rest."},
)

_RANKING_MATRIX = replace(MATRIX_ID, description="The one matrix behind every ranking.")
_GAME_STATE = Column(
    "game_state", "VARCHAR", "How the score stood for this team.", values=("leading", "level", "trailing")
)
_CROSS_XT = Column("cross_xt", "DOUBLE", "Threat added by the completed crosses that `xt` leaves out.")

TEAM_THREAT = Table(
    "team_threat",
    "A team's threat in a match, created and conceded, from one flank in one game state and phase.",
    (
        MATCH_ID,
        TEAM_ID,
        TEAM,
        Column(
            "flank",
            "VARCHAR",
            "The third of the pitch's width where the move began, as this team faces. "
            "Threat conceded on its `left` comes from the opponent's right.",
            values=SIDE.values,
        ),
        _GAME_STATE,
        Column(
            "phase",
            "VARCHAR",
            "`open_play`, which the ratings count, or `restart`, with the set piece that one delivers.",
            values=("open_play", "restart"),
        ),
        _RANKING_MATRIX,
        Column("xt", "DOUBLE", "Threat added by the kinds of move that the rating `xt` counts."),
        _CROSS_XT,
        Column("xt_conceded", "DOUBLE", "The opponent's `xt`."),
        Column("cross_xt_conceded", "DOUBLE", "The opponent's `cross_xt`."),
    ),
    key=("match_id", "team_id", "flank", "game_state", "phase"),
    published=True,
)

TEAM_GAME_STATES = Table(
    "team_game_states",
    "The time that a team spent in one game state in a match.",
    (MATCH_ID, TEAM_ID, _GAME_STATE, Column("minutes", "DOUBLE", "That time, with stoppage time.")),
    key=("match_id", "team_id", "game_state"),
    published=True,
)

PASSING_PAIRS = Table(
    "passing_pairs",
    "One player's completed open-play passes to another, in a season at one team.",
    (
        TEAM_ID,
        TEAM,
        Column("passer_id", "BIGINT", "The provider's id of the passer."),
        Column("passer", "VARCHAR", "The passer's name."),
        Column("receiver_id", "BIGINT", "The provider's id of the receiver."),
        Column("receiver", "VARCHAR", "The receiver's name."),
        Column("minutes", "DOUBLE", "Time on the pitch together."),
        Column("passes", "INTEGER", "Completed open-play passes, with crosses."),
        _RANKING_MATRIX,
        Column("xt", "DOUBLE", "Threat added by those passes, as in `pass_xt`."),
        _CROSS_XT,
    ),
    key=("team_id", "passer_id", "receiver_id"),
    published=True,
)
