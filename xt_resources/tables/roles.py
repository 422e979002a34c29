"""The role that each player plays."""

from dataclasses import replace

from xt_resources.tables.matches import PLAYER_ID, SIDE
from xt_resources.tables.schema import Column, Table
from xt_resources.tables.scores import MODEL_SCORES

ROLES = (
    "goalkeeper",
    "centre-back",
    "full-back",
    "wing-back",
    "holding midfielder",
    "central midfielder",
    "attacking midfielder",
    "winger",
    "centre-forward",
)
ROLE = Column("role", "VARCHAR", "The role played most.", values=ROLES)
ROLE_SIDE = replace(
    SIDE,
    name="role_side",
    description="The flank that a full-back, wing-back or winger plays on most. `centre` for the other roles.",
)

PLAYER_ROLES = Table(
    "player_roles",
    "A player's role in a league-season. Everyone who appeared has one.",
    (
        PLAYER_ID,
        ROLE,
        ROLE_SIDE,
        Column(
            "role_from",
            "VARCHAR",
            "`line-ups` if they give the role, or `learnt` from where the player acts.",
            values=("line-ups", "learnt"),
        ),
        Column(
            "minutes",
            "DOUBLE",
            "Time played in this league. A player who changed league has, for the season, the role with the most.",
        ),
        Column(
            "roles_played",
            "VARCHAR[]",
            "`role`, and then every other in which the player started for long enough to be on its lists. "
            "A wide role is also given with each such flank, as `left winger`.",
        ),
    ),
    key=("player_id",),
    published=True,
)
ROLE_SCORES = MODEL_SCORES.part("role_scores", "Roles learnt with the line-ups hidden, against theirs.")
