from collections import defaultdict

import polars as pl

from xt_assets.stages.actions.carries import matches_with_recorded_carries
from xt_assets.stages.carry_scoring.scores import Comparison, compare, score
from xt_assets.stages.step import Inputs, Output, step
from xt_assets.stages.threat.choosing import RatingMatrices
from xt_resources.tables.carry_scoring import CARRY_SCORES
from xt_resources.tables.matches import EVENTS, MATCHES
from xt_resources.tables.threat import RATING_MATRICES


@step(CARRY_SCORES, reads=(EVENTS, MATCHES, RATING_MATRICES), evaluation=True)
def carry_scores(inputs: Inputs) -> Output:
    matrices = RatingMatrices(inputs.read(RATING_MATRICES))
    leagues: dict[str, list[Comparison]] = defaultdict(list)
    for season, types in inputs.each(EVENTS, ["match_id", "type"]):
        if matrices and (scored := matches_with_recorded_carries(types)):
            events = inputs.read(EVENTS, of=season).filter(pl.col("match_id").is_in(scored))
            matrix = matrices.ranking()
            leagues[season.league].append(
                compare(events, inputs.read(MATCHES, of=season), matrix.zones, matrix.xt)
            )
    return pl.concat((score(*each) for each in leagues.items()), how="diagonal_relaxed") if leagues else None
