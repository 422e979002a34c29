"""What a season's line-ups and events say of who each player is."""

import polars as pl

from xt_assets.stages.ingest.clean import Cleaned
from xt_resources.frames import with_unrecorded
from xt_resources.tables.matches import LINEUPS, LISTED_FACTS

_FACTS = [column.name for column in LISTED_FACTS]
_SPELL = ["team_id", "player_id"]


def season_squads(cleaned: Cleaned, lineups: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `season_squads`. Where matches differ on a fact, the latest is taken."""
    if cleaned.appearances.is_empty():
        return pl.DataFrame()
    sides = pl.concat(
        cleaned.matches.select("match_id", "kickoff", team_id=f"{side}_team_id", team=f"{side}_team")
        for side in ("home", "away")
    )
    key = ["match_id", "player_id"]
    listed = with_unrecorded(LINEUPS, lineups).select(*key, *_FACTS).unique(key, keep="first")
    foot = pl.col("foot").cast(pl.String)
    kicks = (
        cleaned.events.lazy()
        .filter(foot.is_not_null(), pl.col("type").is_in(["pass", "shot"]))
        .group_by(_SPELL)
        .agg(left_kicks=(foot == "left").sum(), right_kicks=(foot == "right").sum())
        .collect()
    )
    # A listed age dates from when the match was saved, which was no earlier than its kick-off.
    a_year_older = pl.format("-{}y", pl.col("listed_age").cast(pl.Int32) + 1)
    return (
        cleaned.appearances.select(*key, "team_id", "player", "full_name", "birth_date", "listed_age")
        .join(sides, on=["match_id", "team_id"])
        .join(listed, on=key, how="left")
        .with_columns(born_after=pl.col("kickoff").dt.date().dt.offset_by(a_year_older))
        .sort("kickoff", "match_id")
        .group_by(_SPELL)
        .agg(
            pl.col("team", "player", "full_name", "birth_date", *_FACTS).drop_nulls().last(),
            pl.col("born_after").max(),
            last_kickoff=pl.col("kickoff").max(),
        )
        .join(kicks, on=_SPELL, how="left")
        .with_columns(pl.col("left_kicks", "right_kicks").fill_null(0))
    )
