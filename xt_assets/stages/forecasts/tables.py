"""The published forecasts of one source's seasons of a league."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from xxhash import xxh3_128_hexdigest

from xt_assets.stages.forecasts.outlook import outlook
from xt_assets.stages.forecasts.scorelines import MATCH_FIGURES, match_figures
from xt_assets.stages.forecasts.seasons import SeasonSoFar
from xt_assets.stages.forecasts.strengths import Learning
from xt_resources.code_version import code_version, digest

Record = dict[str, Any]


def match_rows(season: SeasonSoFar, learned: Learning) -> pl.DataFrame:
    """Give each match's chances: from before it if it has a result, and otherwise from the latest ratings."""
    coming = [each for each in season.matches if each["home_goals"] is None]
    latest = learned.after(len(season.played))
    rates = np.vstack([learned.rates, latest.rates(season.sides(coming), season.has_host(coming))])
    return pl.DataFrame(match_figures(rates), MATCH_FIGURES, orient="row").with_columns(
        match_id=pl.Series([each["match_id"] for each in (*season.played, *coming)], dtype=pl.Int64),
        season=pl.lit(season.name),
        has_events=season.format["has_events"],
    )


def season_rows(
    season: SeasonSoFar, learned: Learning, every_round: bool, earlier: Mapping[str, Sequence[Record]]
) -> Iterator[Record]:
    """Give the latest forecast, or the one after every round. `earlier` has the last build's rows by their basis."""
    if season.obstacle:
        return
    results = season.results
    pairings = np.vstack([season.sides(season.for_points), season.unlisted])
    fixed = digest(code_version(__name__), season.format, season.names, sorted(pairings.tolist()))
    for number, day, count in season.rounds()[0 if every_round else -1 :]:
        strengths = learned.after(count)
        counting = [each["is_in_table"] for each in season.played[:count]]
        arrays = (strengths.mean, strengths.covariance, results.sides[:count], results.goals[:count])
        basis = digest(
            fixed, strengths.level, counting, [xxh3_128_hexdigest(each.tobytes()) for each in arrays]
        )
        about = {
            "season": season.name,
            "has_events": season.format["has_events"],
            "round": number,
            "day": day,
        }
        for team in earlier.get(basis) or outlook(season, count, strengths):
            yield team | about | {"results": count, "basis": basis}
