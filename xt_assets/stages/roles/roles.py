"""One role for each player of a league-season."""

from pathlib import Path

import polars as pl

from xt_resources.sql import query

READS = ("match_id", "team_id", "player_id", "type", "is_open_play", "start_x", "start_y")


def roles(appearances: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    return query(Path(__file__).with_name("roles.sql"), appearances=appearances, actions=actions)
