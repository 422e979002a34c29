"""Goals, shots, xG and expected assists, for players and teams."""

import polars as pl

from xt_assets.stages.totals import player_totals, sides, team_totals

READS = ("match_id", "action_no", "team_id", "player_id", "assister_id", "type", "success", "restart")
_KEY = ["match_id", "action_no"]


def shot_ratings(
    actions: pl.DataFrame, shot_values: pl.DataFrame, matches: pl.DataFrame, appearances: pl.DataFrame
) -> list[pl.DataFrame]:
    """Players by match and by season, then teams. If a shot lacks xG, the xG totals are null, not low."""
    shots = (
        actions.filter(type="shot")
        .join(shot_values, on=_KEY, how="left", maintain_order="left")
        .select(
            *_KEY,
            "team_id",
            "player_id",
            "assister_id",
            "xg",
            npxg=pl.when(restart="penalty").then(0).otherwise("xg"),
            goals=pl.col("success").cast(pl.Float64),
            shots=pl.lit(1.0),
        )
    )
    by_player = [
        shots.drop("action_no", "assister_id"),
        shots.select("match_id", player_id="assister_id", xa="xg", assists="goals"),
    ]
    faced = shots.join(sides(matches), on=["match_id", "team_id"], maintain_order="left")
    by_team = [
        shots.select("match_id", "team_id", "xg", "npxg", "shots"),
        shots.drop_nulls("assister_id").select("match_id", "team_id", assists="goals"),
        faced.select(
            "match_id", team_id="opponent_id", xg_against="xg", npxg_against="npxg", shots_against="shots"
        ),
    ]
    tables = [
        *player_totals(appearances, pl.concat(by_player, how="diagonal")),
        *team_totals(matches, pl.concat(by_team, how="diagonal")),
    ]
    is_known = pl.lit(not shots["xg"].has_nulls())
    return [table.with_columns(pl.when(is_known).then(pl.col("^(xg|npxg|xa).*$"))) for table in tables]
