"""Who set each shot up."""

import polars as pl

READS = ("match_id", "action_no", "possession_no", "team_id", "player_id", "receiver_id", "type", "success")


def setting_up_passes(actions: pl.DataFrame) -> pl.DataFrame:
    """For each shot that has one, the last completed pass that the shooter received in that possession.

    It `is_assist` if the shot was the team's next pass or shot, so a rebound has no assist.
    """
    played = actions.select(READS).filter(pl.col("type").is_in(["pass", "shot"]))
    played = played.with_columns(turn=pl.int_range(pl.len()).over("match_id", "team_id"))
    shots = played.filter(type="shot").select("match_id", "action_no", "possession_no", "turn", "player_id")
    passes = played.select(
        "match_id",
        "possession_no",
        player_id="receiver_id",
        passer_id="player_id",
        pass_no="action_no",
        pass_turn="turn",
    )
    return (
        shots.join(passes, on=["match_id", "possession_no", "player_id"])
        .filter(pl.col("pass_no") < pl.col("action_no"))
        .sort("match_id", "action_no", "pass_no")
        .unique(["match_id", "action_no"], keep="last", maintain_order=True)
        .select(
            "match_id",
            "action_no",
            "pass_no",
            "passer_id",
            is_assist=pl.col("turn") == pl.col("pass_turn") + 1,
        )
    )


def with_assisters(actions: pl.DataFrame) -> pl.DataFrame:
    """The provider's word stands, and where it says nothing the passer sets the shot up."""
    passers = setting_up_passes(actions).filter("is_assist").select("match_id", "action_no", "passer_id")
    assister = pl.coalesce("assister_id", pl.when(~pl.col("is_unassisted")).then("passer_id"))
    return (
        actions.join(passers, on=["match_id", "action_no"], how="left", maintain_order="left")
        .with_columns(assister_id=pl.when(assister.ne_missing(pl.col("player_id"))).then(assister))
        .drop("passer_id", "is_unassisted")
    )
