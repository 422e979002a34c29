import polars as pl

from xt_assets.stages.pressure import pressing
from xt_assets.stages.pressure.frames import READS, framed_passes
from xt_assets.stages.pressure.lines import pass_lines
from xt_assets.stages.pressure.surroundings import surroundings
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.frames import empty
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.pressure import (
    EVENT_PRESSURES,
    FREEZE_FRAMES,
    PASS_LINES,
    PASS_SURROUNDINGS,
    PRESSURES,
)


@step(PRESSURES, PASS_LINES, PASS_SURROUNDINGS, reads=(ACTIONS, EVENT_PRESSURES, FREEZE_FRAMES))
def pressure(inputs: Inputs) -> Output:
    if not inputs.rows(EVENT_PRESSURES) and not inputs.rows(FREEZE_FRAMES):
        return None
    actions = inputs.read(ACTIONS, sorted({*READS, *pressing.READS}))
    lines, around = [empty(PASS_LINES)], [empty(PASS_SURROUNDINGS)]
    for passes in framed_passes(actions, inputs.read(FREEZE_FRAMES)):
        lines.append(pass_lines(passes))
        around.append(surroundings(passes))
    return (
        pressing.with_outcomes(inputs.read(EVENT_PRESSURES), actions),
        *(pl.concat(parts, how="vertical_relaxed") for parts in (lines, around)),
    )
