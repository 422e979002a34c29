"""Combining a league-season's sources. This is the last place that tells Understat's tables from the events'."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from xt_assets.stages.results.expected_points import with_expected_points
from xt_resources.sql import connect

# Each has a query of its name, which may read those before it.
_TABLES = ("all_matches", "all_shots", "all_dismissals", "team_restarts", "team_matches")
ACTION_COLUMNS = (
    *("match_id", "action_no", "match_second", "team_id", "player_id", "receiver_id", "assister_id"),
    *("type", "success", "restart", "situation", "shot_result", "body_part", "possession_no"),
    *("start_x", "start_y", "end_x", "end_y", "is_open_play", "is_cross", "is_offside", "in_possession"),
)


def combine_sources(published: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """Make the tables that name no source, from one league-season's rows of the others, by their published names."""
    made = {}
    with connect(**published) as connection:
        for name in _TABLES:
            query = Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
            made[name] = connection.sql(query).pl()
            connection.register(name, made[name].to_arrow())
    return made | {"team_matches": with_expected_points(made["team_matches"], made["all_shots"])}
