from xt_assets.stages.counts import pressure
from xt_assets.stages.counts.ratings import ACTION_READS, EVENT_READS, count_ratings
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.counts import PLAYER_COUNTS, PLAYER_MATCH_COUNTS, TEAM_COUNTS, TEAM_MATCH_COUNTS
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES
from xt_resources.tables.pressure import PASS_LINES, PRESSURES
from xt_resources.tables.ratings import TEAM_MATCH_RATINGS
from xt_resources.tables.threat import ACTION_VALUES


def _of_pressure(inputs: Inputs) -> list[pressure.RareCounts]:
    tallies = pressure.pressing(inputs.read(PRESSURES)) if inputs.rows(PRESSURES) else []
    if inputs.read(ACTIONS, ["under_pressure"])["under_pressure"].any():
        values = inputs.read(ACTION_VALUES, [*ACTIONS.key, "rated_xt"])
        tallies += pressure.pressed(inputs.read(ACTIONS, pressure.READS), values)
    if inputs.rows(PASS_LINES):
        tallies += pressure.line_breaking(inputs.read(ACTIONS, pressure.READS), inputs.read(PASS_LINES))
    return tallies


@step(
    PLAYER_MATCH_COUNTS,
    PLAYER_COUNTS,
    TEAM_MATCH_COUNTS,
    TEAM_COUNTS,
    reads=(ACTIONS, EVENTS, MATCHES, APPEARANCES, TEAM_MATCH_RATINGS, ACTION_VALUES, PRESSURES, PASS_LINES),
)
def counts(inputs: Inputs) -> Output:
    if not inputs.rows(TEAM_MATCH_RATINGS):
        return None
    return count_ratings(
        inputs.read(ACTIONS, ACTION_READS),
        inputs.read(EVENTS, EVENT_READS),
        inputs.read(MATCHES),
        inputs.read(APPEARANCES),
        inputs.read(TEAM_MATCH_RATINGS, ["match_id", "team_id", "possession_share"]),
        _of_pressure(inputs),
    )
