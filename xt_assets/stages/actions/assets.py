import polars as pl

from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.actions.frames import frames_of_actions
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.frames import empty
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import EVENTS, MATCHES
from xt_resources.tables.pressure import EVENT_FRAMES, FREEZE_FRAMES


def carries_per_match(inputs: Inputs) -> list[str]:
    """A match has between one carry for every twenty passes and one for every pass."""
    by_match = inputs.read(ACTIONS, ["match_id", "type"]).group_by("match_id")
    counts = by_match.agg(carries=(pl.col("type") == "carry").sum(), passes=(pl.col("type") == "pass").sum())
    odd = counts.filter(~(pl.col("carries") / pl.col("passes")).is_between(0.05, 1)).sort("match_id")
    return [
        f"match {match_id}: {carries} carries to {passes} passes" for match_id, carries, passes in odd.rows()
    ]


@step(ACTIONS, FREEZE_FRAMES, reads=(EVENTS, MATCHES, EVENT_FRAMES), checks=(carries_per_match,))
def actions(inputs: Inputs) -> Output:
    built = build_actions(inputs.read(EVENTS), inputs.read(MATCHES))
    if not inputs.rows(EVENT_FRAMES):
        return built, empty(FREEZE_FRAMES)
    return built, frames_of_actions(built, inputs.read(EVENT_FRAMES))
