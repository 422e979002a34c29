"""Match features from Understat's tables."""

import polars as pl

from xt_assets.stages.contexg.features import assemble, by_team
from xt_assets.stages.ingest.training import count_holdings
from xt_resources.competitions import Partition
from xt_resources.sources.understat.source import SOURCE as UNDERSTAT

SOURCE = UNDERSTAT.name
FULL_TIME = 90


def understat_features(matches: pl.DataFrame, shots: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    # Understat does not say when a match ended, so it lasts 90 minutes or to its last shot.
    ends = shots.group_by("match_id").agg(minutes=pl.max_horizontal(pl.col("minute").max() + 1.0, FULL_TIME))
    teams = by_team(
        matches.filter("is_played").join(ends, on="match_id", how="left"), "goals", "xg", "deep", "ppda"
    )
    goals = shots.select(
        "match_id",
        "team_id",
        "minute",
        goals=pl.col("result").replace_strict({"goal": 1, "own_goal": -1}, default=0),
        players=0,
    )
    dismissals = appearances.select("match_id", "team_id", minute="sent_off_minute", goals=0, players=-1)
    turns = pl.concat([goals.filter(pl.col("goals") != 0), dismissals.drop_nulls()], how="vertical_relaxed")
    return assemble(
        teams.with_columns(source=pl.lit(SOURCE)), shots.filter(pl.col("result") != "own_goal"), turns
    )


def understat_fixtures(matches: pl.DataFrame) -> pl.DataFrame:
    return matches.filter(~pl.col("is_played")).with_columns(source=pl.lit(SOURCE))


def understat_holdings(partition: Partition, matches: pl.DataFrame, left_out: pl.DataFrame) -> pl.DataFrame:
    counts = count_holdings(partition, matches.filter("is_played"), matches, left_out, is_tournament=False)
    return counts.with_columns(source=pl.lit(SOURCE), credit=pl.lit(UNDERSTAT.credit))
