"""How often the 90% interval of a league's strength holds the strength planted in the simulator.

    python -m benchmarks.league_coverage [REPLAYS]

Each replay is two seasons of the two leagues, with other luck. Players are rated from the simulator's own record of
their moves, under one true surface, which spares a build for each.
"""

import sys
from datetime import date
from itertools import product

import numpy as np
import polars as pl

from benchmarks.truth import true_strength
from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.leagues.comparing import compare_leagues
from xt_resources.sources.simulated.season import Match, simulate_season
from xt_resources.sources.simulated.source import LEAGUES, SEASONS

TEAMS = 8
ROLES = {
    "GK": "goalkeeper",
    "DC": "centre-back",
    "DMC": "holding midfielder",
    "AMC": "attacking midfielder",
    "FW": "centre-forward",
    **dict.fromkeys(("DR", "DL"), "full-back"),
    **dict.fromkeys(("AMR", "AML"), "winger"),
}


def zone(end: str) -> pl.Expr:
    return (pl.col(f"{end}_x") // 7).clip(0, 14) * 10 + ((pl.col(f"{end}_y") - 34).abs() // 7)


def evidence(matches: list[Match], surface: dict[float, float]) -> pl.DataFrame:
    start, end = (zone(each).replace_strict(surface, default=0.0) for each in ("start", "end"))
    gains = (
        pl.concat(match.truth.actions().with_columns(match_id=pl.lit(match.id)) for match in matches)
        .filter("success", pl.col("type") != "shot", ~pl.col("is_cross"))
        .group_by("match_id", "player_id")
        .agg(xt=(end - start).clip(0).sum())
    )
    rows = [
        (match.id, match.kickoff, team.id, player.id, ROLES[player.position], match.truth.minutes[player.id])
        for match in matches
        for team in (match.home, match.away)
        for player in team.squad
        if match.truth.minutes.get(player.id)
    ]
    return (
        pl.DataFrame(rows, ["match_id", "kickoff", "team_id", "player_id", "role", "minutes"], orient="row")
        .join(gains, on=["match_id", "player_id"], how="left")
        .with_columns(pl.col("xt").fill_null(0), birth_date=date(1996, 1, 1))
    )


def main(replays: int = 30) -> None:
    actions = pl.concat(
        match.truth.actions() for match in simulate_season(LEAGUES[0], SEASONS[0], 16, seed=-1)
    )
    surface = dict(actions.group_by(zone("start")).agg(pl.col("threat").mean()).rows())
    found, played = [], []
    for seed in range(1, replays + 1):
        seasons = [
            evidence(simulate_season(league, season, TEAMS, seed), surface).with_columns(
                league=pl.lit(league), season=pl.lit(season)
            )
            for league, season in product(LEAGUES, SEASONS)
        ]
        strengths, _ = compare_leagues(seasons.copy, fit_weights(pl.concat(seasons), ["xt"]))
        found.append(strengths.filter(league=LEAGUES[0], is_keepers=False))
        played += seasons
    latest = pl.concat(played).filter(season=SEASONS[-1])
    rates = dict(latest.group_by("player_id").agg(pl.col("xt").sum() / pl.col("minutes").sum()).rows())
    true = true_strength(rates, SEASONS[-1], TEAMS, pl.concat(played))
    strength, low, high = pl.concat(found).select("strength", "low", "high").to_numpy().T
    held = sum((low < true) & (true < high))
    print(
        f"Planted: {true:.3f}. Found: {strength.mean():.3f}, with a standard deviation of {strength.std():.3f}."
    )
    print(f"The interval is {np.mean(high - low):.3f} wide, and holds it in {held} of {replays} replays.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
