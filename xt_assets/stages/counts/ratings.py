"""The counts, added up for players and teams."""

import polars as pl

from xt_assets.stages.counts import progress
from xt_assets.stages.counts.adjusting import TIME_DEFENDING, fit_power
from xt_assets.stages.totals import emptied, player_totals, team_totals
from xt_resources.ratings.counts import ADJUSTED

ACTION_READS = (*progress.READS, "assister_id")
EVENT_READS = ("match_id", "team_id", "player_id", "type", "success")
_WHO = ("match_id", "team_id", "player_id")
# The kind of event behind each count.
_EVENTS = {
    "tackles": "tackle",
    "interceptions": "interception",
    "recoveries": "recovery",
    "blocks": "block",
    "aerial_duels": "aerial",
    "aerials_won": "aerial",
}
# For each pass. Those who record recoveries have about 0.1, and from others we infer only the odd one.
_FEWEST_RECOVERIES = 0.04


def _defending(events: pl.DataFrame, team_matches: pl.DataFrame) -> pl.DataFrame:
    counted = {name: pl.col("type") == kind for name, kind in _EVENTS.items()}
    counted["aerials_won"] &= pl.col("success")
    side = ["match_id", "team_id"]
    counts = (
        events.lazy()
        .filter(pl.col("type").is_in(set(_EVENTS.values())))
        .select(*_WHO, **counted)
        .group_by(_WHO)
        .sum()
        # Sums of fractions are the same in every build only if they are taken in the same order.
        .sort(_WHO)
        .collect()
    )
    by_side = (
        team_matches.join(counts.group_by(side).agg(pl.col(*ADJUSTED).sum()), on=side, how="left")
        .with_columns(pl.col(*ADJUSTED).fill_null(0))
        .sort(side)
    )
    return (
        counts.join(team_matches.drop("minutes"), on=side, maintain_order="left")
        .with_columns(
            (pl.col(name) / TIME_DEFENDING ** fit_power(by_side, name)).alias(adjusted)
            for name, adjusted in ADJUSTED.items()
        )
        .drop("possession_share")
    )


def _unrecorded(events: pl.DataFrame) -> list[str]:
    held = dict(events["type"].value_counts().rows())
    if held.get("recovery", 0) < _FEWEST_RECOVERIES * held.get("pass", 0):
        held.pop("recovery", None)
    names = [name for name, kind in _EVENTS.items() if kind not in held]
    return [*names, *(ADJUSTED[name] for name in names if name in ADJUSTED)]


def count_ratings(
    actions: pl.DataFrame,
    events: pl.DataFrame,
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    team_matches: pl.DataFrame,
) -> list[pl.DataFrame]:
    """Players by match and by season, then teams. `team_matches` has each side's `possession_share`."""
    key_passes = actions.drop_nulls("assister_id").select(
        "match_id", "team_id", player_id="assister_id", key_passes=1
    )
    team_matches = team_matches.join(matches.select("match_id", "minutes"), on="match_id")
    parts = [key_passes, progress.progress(actions), _defending(events, team_matches)]
    tallies = pl.concat(parts, how="diagonal").with_columns(pl.exclude(_WHO).cast(pl.Float64))
    tables = (*player_totals(appearances, tallies), *team_totals(matches, tallies))
    unrecorded = _unrecorded(events)
    return [emptied(table, unrecorded) for table in tables]
