"""A row for each possession: how it began and ended, who took part, and what it was worth."""

import polars as pl

from xt_assets.stages.chains import credit
from xt_assets.stages.chains.credit import CHAIN, IS_OPEN_PLAY_SHOT, TAKES_PART
from xt_resources.tables.matches import RESTARTS

READS = (*credit.READS, "period", "seconds", "start_x", "start_y", "end_x", "end_y", "restart", "is_offside")

TYPE = pl.col("type")
# An earlier possession is part of an attack if the team still had the ball this soon before the attack's end.
ATTACK_SECONDS = 15.0
# So few seconds leave room for no more possessions than this.
_MOST_IN_AN_ATTACK = 8


def _attack_from() -> pl.Expr:
    """Look back for the team's possessions since play last stopped and the opponent last completed a pass."""
    began, is_unbroken = pl.col("possession_no"), pl.lit(True)
    for back in range(1, _MOST_IN_AN_ATTACK):

        def earlier(column: str, back: int = back) -> pl.Expr:
            return pl.col(column).shift(back)

        is_ours = earlier("team_id") == pl.col("team_id")
        is_unbroken = pl.all_horizontal(
            is_unbroken,
            ~earlier("began_with", back - 1).is_in(RESTARTS),
            *(earlier(name) == pl.col(name) for name in ("match_id", "period")),
            ~earlier("ended_with").is_in(["goal", "own_goal"]),
            earlier("end_seconds") >= pl.col("end_seconds") - ATTACK_SECONDS,
            is_ours | (earlier("passes") == 0),
        )
        began = pl.when(is_unbroken, is_ours).then(earlier("possession_no")).otherwise(began)
    return began


def _ending() -> pl.Expr:
    def then(column: str) -> pl.Expr:
        return pl.col(column).shift(-1)

    period_ends = then("match_id").ne_missing(pl.col("match_id")) | (then("period") != pl.col("period"))
    whistle = then("began_with").is_in(["free_kick", "penalty"])
    endings = {
        "goal": pl.col("has_goal"),
        "own_goal": pl.col("has_own_goal"),
        "shot": pl.col("last_type") == "shot",
        "offside": pl.col("has_offside"),
        "period_end": period_ends,
        "foul_won": whistle & (then("team_id") == pl.col("team_id")),
        "foul": whistle,
        "out_of_play": then("began_with").is_in(["throw_in", "corner", "goal_kick"]),
    }
    return pl.coalesce(*(pl.when(test).then(pl.lit(name)) for name, test in endings.items()), pl.lit("lost"))


def possession_chains(
    actions: pl.DataFrame, shot_values: pl.DataFrame, action_values: pl.DataFrame
) -> pl.DataFrame:
    """The table `possession_chains`. Its xG and xT are null where those models are missing."""
    key = ["match_id", "action_no"]
    is_ours, is_shot = pl.col("in_possession"), TYPE == "shot"
    has_ball = is_ours & ~TYPE.is_in(["block", "save", "foul", "own_goal"])
    won_by = pl.when(TYPE.is_in(["interception", "tackle", "claim"])).then(TYPE).otherwise(pl.lit("recovery"))
    # Each column is null on the rows that do not count towards it.
    parts = (
        actions.lazy()
        .join(shot_values.lazy(), on=key, how="left", maintain_order="left")
        .join(action_values.lazy().select(*key, "xt"), on=key, how="left", maintain_order="left")
        .with_columns(
            began_with=pl.coalesce("restart", won_by),
            end_seconds=pl.when(is_ours).then("seconds"),
            **{
                f"end_{axis}": pl.when(has_ball).then(
                    pl.coalesce(pl.when("success").then(f"end_{axis}"), f"start_{axis}")
                )
                for axis in "xy"
            },
            last_type=pl.when(has_ball).then(TYPE),
            player_ids=pl.when(TAKES_PART).then("player_id"),
            passes=is_ours & (TYPE == "pass") & pl.col("success"),
            shots=is_shot,
            miss=1 - pl.col("xg"),
            open_play_miss=pl.when(IS_OPEN_PLAY_SHOT).then(1 - pl.col("xg")),
            xt=pl.when(is_ours).then("xt"),
            has_goal=is_shot & pl.col("success"),
            has_own_goal=TYPE == "own_goal",
            has_offside=is_ours & pl.col("is_offside"),
        )
    )
    has_xg = shot_values.height == (actions["type"] == "shot").sum()
    return (
        parts.group_by(CHAIN, maintain_order=True)
        .agg(
            pl.col("team_id", "period", "began_with").first(),
            pl.col("start_x", "start_y").first(),
            pl.col("end_seconds", "end_x", "end_y", "last_type").last(ignore_nulls=True),
            pl.col("player_ids").drop_nulls().unique(maintain_order=True),
            pl.col("passes", "shots", "xt").sum(),
            pl.col("has_goal", "has_own_goal", "has_offside").any(),
            pl.col("miss", "open_play_miss").product(),
            start_seconds=pl.col("seconds").first(),
        )
        .with_columns(
            ended_with=_ending(),
            xg=pl.when(has_xg).then(1 - pl.col("miss")),
            open_play_xg=pl.when(has_xg).then(1 - pl.col("open_play_miss")),
            xt=pl.when(action_values["xt"].is_not_null().any()).then("xt"),
        )
        .with_columns(attack_from=_attack_from())
        .sort("open_play_xg", "xg", "xt", descending=True, nulls_last=True, maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("match_id"))
        .sort(CHAIN)
        .collect(engine="in-memory")
    )
