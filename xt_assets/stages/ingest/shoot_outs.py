"""Penalty shoot-outs, which are kept apart from the play."""

import polars as pl

from xt_resources.frames import empty
from xt_resources.sources.contract import Reading
from xt_resources.tables.matches import SHOOT_OUTS


def shoot_outs(reading: Reading, matches: pl.DataFrame) -> pl.DataFrame:
    """The kicks of the teams in `matches`, numbered from 1."""
    if reading.shoot_outs is None or reading.shoot_outs.is_empty():
        return empty(SHOOT_OUTS)
    teams = pl.concat(matches.select("match_id", team_id=f"{side}_team_id") for side in ("home", "away"))
    return reading.shoot_outs.join(teams, on=teams.columns, how="semi", maintain_order="left").with_columns(
        pl.col("kick_no").rank("ordinal").over("match_id")
    )
