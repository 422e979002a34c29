"""The roles of each player of a league-season. The rule is in `roles.sql`."""

from pathlib import Path

import polars as pl

from xt_resources.sql import query
from xt_resources.tables.matches import PITCH_WIDTH

READS = ("match_id", "period", "team_id", "player_id", "type", "is_open_play", "start_x", "start_y")


def places(appearances: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """How high and how wide each player acts, and how often they have the ball."""
    return query(
        Path(__file__).with_name("places.sql"),
        {"half_width": PITCH_WIDTH / 2},
        appearances=appearances,
        actions=actions,
    )


def roles(appearances: pl.DataFrame, acting: pl.DataFrame) -> pl.DataFrame:
    """Rows of `player_roles`. `acting` is from `places`."""
    return query(Path(__file__).with_name("roles.sql"), appearances=appearances, places=acting)
