"""Giving each action the frame of its event."""

import polars as pl

from xt_assets.stages.ingest.pitch import metres, point

# A frame that has the player further than this from the event is of another moment, or is drawn the wrong way round.
FURTHEST_ACTOR = 10.0


def frames_of_actions(actions: pl.DataFrame, event_frames: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `freeze_frames`, from actions that still have their `event_no`."""
    recorded = actions.filter(~pl.col("is_recovered"), pl.col("start_x").is_not_null())
    starts = recorded.select("match_id", "event_no", "action_no", "start_x", "start_y")
    is_astray = (metres(point("start"), point("actor")) > FURTHEST_ACTOR).fill_null(False)
    return event_frames.join(starts, on=["match_id", "event_no"], maintain_order="left").filter(~is_astray)
