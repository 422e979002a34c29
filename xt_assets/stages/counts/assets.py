from xt_assets.stages.counts.ratings import ACTION_READS, EVENT_READS, count_ratings
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.counts import PLAYER_COUNTS, PLAYER_MATCH_COUNTS, TEAM_COUNTS, TEAM_MATCH_COUNTS
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES
from xt_resources.tables.ratings import TEAM_MATCH_RATINGS


@step(
    PLAYER_MATCH_COUNTS,
    PLAYER_COUNTS,
    TEAM_MATCH_COUNTS,
    TEAM_COUNTS,
    reads=(ACTIONS, EVENTS, MATCHES, APPEARANCES, TEAM_MATCH_RATINGS),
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
    )
