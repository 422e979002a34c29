"""The counts, added up for players and teams."""

from collections.abc import Sequence

import polars as pl

from xt_assets.stages.counts import everyday, progress
from xt_assets.stages.counts.adjusting import TIME_DEFENDING, fit_power
from xt_assets.stages.counts.pressure import RareCounts
from xt_assets.stages.keeping.model import tells_saves_from_misses
from xt_assets.stages.totals import emptied, only_where_recorded, player_totals, team_totals
from xt_resources.ratings import PER_90, SHARES, SKIPPING
from xt_resources.ratings.counts import ADJUSTED

ACTION_READS = (*progress.READS, *everyday.READS, "assister_id")
EVENT_READS = (
    *("match_id", "team_id", "player_id", "type", "success", "start_x", "start_y", "shot_result"),
    *("overran", "blocks_cross", "cleared_off_line"),
)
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
# The provider is taken not to record the first of each of these if a league-season has none of it.
_RECORDED_TOGETHER = (
    ("take_ons", "take_ons_won"),
    ("crosses", "crosses_completed"),
    *(
        (name,)
        for name in ("long_balls", "through_balls", "clearances", "dribbled_past", "fouls", "fouls_won")
    ),
    ("yellow_cards",),
)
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


def _unrecorded(events: pl.DataFrame, tallies: pl.DataFrame) -> list[str]:
    held = dict(events["type"].value_counts().rows())
    if held.get("recovery", 0) < _FEWEST_RECOVERIES * held.get("pass", 0):
        held.pop("recovery", None)
    names = [name for name, kind in _EVENTS.items() if kind not in held]
    names += [name for group in _RECORDED_TOGETHER if not tallies[group[0]].sum() for name in group]
    if not tells_saves_from_misses(events):
        names.append("shots_on_target")
    return [*names, *(ADJUSTED[name] for name in names if name in ADJUSTED)]


def count_ratings(
    actions: pl.DataFrame,
    events: pl.DataFrame,
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    team_matches: pl.DataFrame,
    rarer: Sequence[RareCounts] = (),
) -> list[pl.DataFrame]:
    """Players by match and by season, then teams. `team_matches` has each side's `possession_share`.

    `rarer` has the counts that only some matches record.
    """
    rarer = [each for each in rarer if len(each.match_ids)]
    recorded = {name: each.match_ids for each in rarer for name in each.rows.drop(_WHO).columns}
    key_passes = actions.drop_nulls("assister_id").select(
        "match_id", "team_id", player_id="assister_id", key_passes=1
    )
    team_matches = team_matches.join(matches.select("match_id", "minutes"), on="match_id")
    parts = [
        key_passes,
        progress.progress(actions),
        _defending(events, team_matches),
        events.lazy().select(*_WHO, **everyday.FROM_EVENTS).group_by(_WHO).sum().collect(),
        everyday.passing(actions),
        everyday.creating(actions),
        appearances.select(*_WHO, yellow_cards="booked", red_cards="sent_off"),
        *(each.rows for each in rarer),
    ]
    tallies = pl.concat(parts, how="diagonal").with_columns(pl.exclude(_WHO).cast(pl.Float64))
    lacking = [column for name in SKIPPING if name not in recorded for column in (name, name + PER_90)]
    tables = (
        table.with_columns(pl.lit(None, pl.Float64).alias(name) for name in lacking)
        for pair in (player_totals(appearances, tallies), team_totals(matches, tallies))
        for table in only_where_recorded(*pair, recorded)
    )
    unrecorded = _unrecorded(events, tallies)
    shares = {each.name: pl.col(each.successes) / pl.col(each.attempts).replace(0, None) for each in SHARES}
    return [emptied(table, unrecorded).with_columns(**shares) for table in tables]
