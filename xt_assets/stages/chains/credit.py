"""xGChain and xGBuildup."""

import polars as pl

from xt_assets.stages.actions import assists
from xt_assets.stages.totals import player_totals

READS = (*assists.READS, "in_possession", "is_open_play", "situation")
CHAIN = ["match_id", "possession_no"]

# A deflection or a block shows no control, so it is no part in the move.
TAKES_PART = (
    pl.col("in_possession")
    & pl.col("player_id").is_not_null()
    & ~pl.col("type").is_in(["touch", "block", "save", "foul", "own_goal"])
)
IS_OPEN_PLAY_SHOT = (
    (pl.col("type") == "shot")
    & pl.col("is_open_play")
    & pl.col("situation").is_in(["open_play", "fast_break"])
)


def chain_credit(actions: pl.DataFrame, shot_values: pl.DataFrame) -> pl.DataFrame:
    """A row for each player in each possession with an open-play shot."""
    key = ["match_id", "action_no"]
    shots = actions.filter(IS_OPEN_PLAY_SHOT).join(shot_values, on=key, maintain_order="left")
    chains = shots.group_by(CHAIN).agg(xg_chain=1 - (1 - pl.col("xg")).product())
    moves = actions.join(chains, on=CHAIN, maintain_order="left")
    set_ups = assists.setting_up_passes(moves).select("match_id", action_no="pass_no", sets_up=True).unique()
    return (
        moves.filter(TAKES_PART)
        .join(set_ups, on=key, how="left", maintain_order="left")
        .with_columns(
            # The run into a shot or a final pass belongs to it, so a spell on the ball is judged whole.
            spell=pl.struct(*CHAIN, "player_id").rle_id(),
            finishes=(pl.col("type") == "shot") | pl.col("sets_up").is_not_null(),
        )
        .with_columns(builds=~pl.col("finishes").any().over("spell"))
        .group_by(*CHAIN, "player_id", maintain_order=True)
        .agg(pl.col("xg_chain").first(), xg_buildup=pl.col("xg_chain").first() * pl.col("builds").any())
    )


def chain_ratings(
    actions: pl.DataFrame, shot_values: pl.DataFrame, appearances: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """Players by match and by season, or None if a shot lacks xG."""
    if shot_values.height < (actions["type"] == "shot").sum():
        return None
    return player_totals(appearances, chain_credit(actions, shot_values).drop("possession_no"))
