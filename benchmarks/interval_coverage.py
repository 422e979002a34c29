"""How often the 90% intervals cover the truth, over replays of one simulated season.

Run `python -m benchmarks.interval_coverage [REPLAYS]`. The default of 36 takes about six CPU minutes.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.truth import true_surface
from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.ratings.intervals import rating_sums
from xt_assets.stages.ratings.threat import ThreatSeason
from xt_assets.stages.shots.features import shot_features
from xt_assets.stages.shots.model import fit_xg, value_shots
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix
from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_assets.stages.threat.moves import with_outcomes
from xt_resources.settings.models import Recipe
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.sql import connect

RECIPE = Recipe()
SPELL = ["team_id", "player_id"]
MACROS = Path(__file__).parent.parent / "dbt_models/macros/intervals.sql"


@dataclass
class Replay:
    seed: int
    season: ThreatSeason
    shots: pl.DataFrame
    counts: tuple[pl.DataFrame, pl.DataFrame]
    truth: pl.DataFrame


def replay(seed: int) -> Replay:
    played = simulate_season("simulated-north", "2022-23", teams=12, seed=seed)
    tables = clean(read_matches((100 * match.id + seed, match.json) for match in played))
    actions = build_actions(tables.events, tables.matches)
    truth = pl.concat(match.truth.actions().select("start_x", "start_y", "threat") for match in played)
    season = ThreatSeason(tables.matches, tables.appearances, actions)
    return Replay(seed, season, shot_features(actions), count_zones(with_outcomes(actions), RECIPE), truth)


def fit(replays: list[Replay]) -> Parts:
    """As a home holding these matches would: the xG model first, then the matrix."""
    model, tally = fit_xg(pl.concat(each.shots for each in replays)), Tally()
    for each in replays:
        by_match, shots = each.counts
        shots = shots.join(value_shots(model, each.shots), on=["match_id", "action_no"])
        tally.add(str(each.seed), MatchCounts.of(by_match, shots, RECIPE))
    return fit_matrix("calibrated", "pooled", RECIPE, tally)


def zone_coverage(replays: list[Replay], limit: Parts) -> None:
    actions = pl.concat(each.truth for each in replays)
    both_flanks = pl.concat([actions, actions.with_columns(start_y=68 - pl.col("start_y"))], rechunk=True)
    surface = true_surface(both_flanks, limit.zones).select("zone", "true_xt", "true_actions", limit="xt")
    xt, true, weights = (surface[name].to_numpy() for name in ("limit", "true_xt", "true_actions"))
    print(f"Matrix of all replays against the true surface: correlation {np.corrcoef(xt, true)[0, 1]:.4f}")
    print(f"and level {weights @ xt / (weights @ true):.3f}")
    zones = pl.concat(fit([each]).zones for each in replays).join(surface, on="zone")
    print(zones.select(pl.col("limit", "true_xt").is_between("xt_low", "xt_high").mean()))


def rating_intervals(by_match: pl.DataFrame) -> pl.DataFrame:
    """Each player's `low` and `high` per 90 minutes, where there is an interval."""
    with connect(sums=rating_sums(by_match)) as connection:
        connection.execute(MACROS.read_text(encoding="utf-8"))
        totals = connection.sql(
            "select team_id, player_id, metric, sum(minutes) as played, unnest(interval_of_sums("
            "matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise)) "
            "from sums group by team_id, player_id, metric"
        ).pl()
    return totals.drop_nulls().with_columns(pl.col("low", "high") * 90 / pl.col("played"))


def rating_coverage(replays: list[Replay], matrix: XtMatrix) -> None:
    intervals, seasons = [], []
    for each in replays:
        by_match, by_season = each.season.player_ratings(matrix, each.season.tallies(matrix))
        intervals.append(rating_intervals(by_match))
        seasons.append(by_season)
    totals = pl.col("xt", "pass_xt", "carry_xt", "take_on_xt")
    long_run = (
        pl.concat(seasons)
        .group_by(SPELL)
        .agg((totals.sum() * 90 / pl.col("minutes").sum()).name.suffix("_per90"))
        .unpivot(index=SPELL, variable_name="metric", value_name="true")
    )
    judged = pl.concat(intervals).join(long_run, on=[*SPELL, "metric"])
    covered = pl.col("true").is_between("low", "high").mean()
    over = pl.when(pl.col("played") > 900).then(900).when(pl.col("played") > 300).then(300).otherwise(90)
    with pl.Config(tbl_rows=-1):
        print(judged.group_by("metric", over=over).agg(covered=covered, n=pl.len()).sort("metric", "over"))


if __name__ == "__main__":
    seasons = [replay(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 36)]
    everything = fit(seasons)
    zone_coverage(seasons, everything)
    rating_coverage(seasons, XtMatrix.of(everything))
