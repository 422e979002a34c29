"""Adjusting a defensive count for possession, by as much as that count follows possession.

A count is taken to grow as the opponent's share of the ball, raised to some power. A power of 1, the usual
adjustment, overshoots: a team with little of the ball also sits back, and recoveries even rise with possession.
"""

import numpy as np
import polars as pl

from xt_assets.stages.totals import Groups

# The powers that a league-season starts from. They are round figures from five real seasons of two providers.
USUAL_POWERS = {"tackles": 0.2, "interceptions": 0.35, "recoveries": -0.2, "blocks": 0.8}
# A league-season's own matches outweigh the usual power after about two rounds.
_WEIGHT_OF_USUAL = 1.0
_STEPS = 30

# The opponent's share of the touches, over a half.
TIME_DEFENDING = 2 * (1 - pl.col("possession_share").fill_null(0.5).clip(0.1, 0.9))


def fit_power(sides: pl.DataFrame, name: str) -> float:
    """Find the power at which the teams' adjusted rates no longer follow their possession.

    `sides` has a row for each team in each match, with `team_id`, `minutes`, `possession_share` and the count.
    """
    power = usual = USUAL_POWERS[name]
    if not sides[name].sum() or not sides["minutes"].sum():
        return usual
    teams, time = Groups(sides[["team_id"]]), sides.select(TIME_DEFENDING).to_series().to_numpy()

    def by_team(amounts: np.ndarray) -> np.ndarray:
        return teams.add_up(pl.DataFrame({"amount": amounts}))["amount"].to_numpy()

    counts, games = sides[name].to_numpy(), sides["minutes"].to_numpy() / 90
    played = by_team(games)
    above_average = by_team(games * time) / played.clip(1e-9) - np.average(time, weights=games)
    spread = np.sum(played * above_average**2)
    for _ in range(_STEPS):
        adjusted = by_team(counts / time**power)
        link = played.sum() * np.sum(above_average * adjusted) / adjusted.sum()
        power += (link - _WEIGHT_OF_USUAL * (power - usual)) / (1.5 * spread + _WEIGHT_OF_USUAL)
        power = float(np.clip(power, -1, 2))
    return power
