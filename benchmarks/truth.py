"""The true xT surface and the true strength of a league, worked out from the simulator's own record."""

import numpy as np
import polars as pl

from xt_resources.sources.simulated.squads import KEEPER, OUTFIELD_SKILLS, STANDARDS, league_teams


def true_surface(actions: pl.DataFrame, zones: pl.DataFrame) -> pl.DataFrame:
    """`zones` (x0, x1, y0, y1) with `true_xt` and `true_actions`, from the actions of many matches."""
    x, y = pl.col("start_x"), pl.col("start_y")
    threats = [
        actions.filter(x >= x0, x < x1, y >= y0, y < y1)["threat"]
        for x0, x1, y0, y1 in zones.select("x0", "x1", "y0", "y1").rows()
    ]
    return zones.with_columns(
        true_xt=pl.Series([threat.mean() for threat in threats], dtype=pl.Float64),
        true_actions=pl.Series([len(threat) for threat in threats]),
    )


def true_strength(rates: dict[int, float], season: str, teams: int, played: pl.DataFrame) -> float:
    """How many times as well a player of simulated-north would stand against the average of simulated-south.

    It is the gap in planted skill between those who played, times what skill is worth among team-mates, and so owes
    nothing to what movers did. `rates` are that season's long-run rates, by player id, and `played` has the `xt` of
    each `player_id` in every `season`.
    """

    def outfield(season: str) -> pl.DataFrame:
        return pl.DataFrame(
            {"league": league, "season": season, "club": club.id, "player_id": each.id, "slot": each.slot}
            | {skill: getattr(each, skill) + standard for skill in OUTFIELD_SKILLS}
            for league, standard in STANDARDS.items()
            for club in league_teams(league, season, teams)
            for each in club.squad
            if each.slot != KEEPER
        )

    players = outfield(season)
    causes = players.select(*OUTFIELD_SKILLS, "slot", "club").to_dummies(["slot", "club"]).to_numpy()
    worth = np.linalg.lstsq(causes, np.log([rates[each] for each in players["player_id"]]))[0]
    from_skill = pl.sum_horizontal(pl.col(each) * worth[at] for at, each in enumerate(OUTFIELD_SKILLS)).exp()
    standards = dict(
        pl.concat(map(outfield, played["season"].unique()))
        .join(played.select("season", "player_id", "xt"), on=["season", "player_id"])
        .group_by("league")
        .agg(pl.col("xt").sum() / (pl.col("xt") / from_skill).sum())
        .rows()
    )
    return float(standards["simulated-north"] / standards["simulated-south"])
