from collections import defaultdict

import polars as pl

from xt_assets.stages.forecasts import evaluation
from xt_assets.stages.forecasts.inputs import SCHEDULE_COLUMNS, rate_performances, seasons_by_source
from xt_assets.stages.forecasts.seasons import learn_seasons
from xt_assets.stages.forecasts.tables import Record, match_rows, season_rows
from xt_assets.stages.learning.model import multiply_on_one_thread
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.frames import empty, polars_schema
from xt_resources.sources.contract import sources_in_use
from xt_resources.storage.home import Home
from xt_resources.tables import parts
from xt_resources.tables.competitions import FORMATS, SCHEDULE
from xt_resources.tables.contexg import CONTEXG_FEATURES
from xt_resources.tables.forecasts import (
    FORECAST_CALIBRATION,
    FORECAST_SCORES,
    MATCH_FORECASTS,
    SEASON_FORECASTS,
)
from xt_resources.tables.schema import Table

_READS = (*parts(SCHEDULE), *parts(FORMATS), CONTEXG_FEATURES)


def _read(inputs: Inputs, table: Table, columns: tuple[str, ...] = ()) -> pl.DataFrame:
    """Read a published table from whichever of its parts hold it."""
    names = ["league", *(columns or ("season", *table.names))]
    return pl.concat(inputs.read(part, names) for part in parts(table))


def _rated_schedule(inputs: Inputs) -> pl.DataFrame:
    schedule = _read(inputs, SCHEDULE, SCHEDULE_COLUMNS)
    return rate_performances(schedule, _read(inputs, CONTEXG_FEATURES))


def _earlier_rows(inputs: Inputs) -> dict[str, list[Record]]:
    """Return the last build's forecasts by their basis, so that a new round plays out only itself."""
    found: dict[str, list[Record]] = defaultdict(list)
    if inputs.home.lake.stamp(SEASON_FORECASTS, inputs.partition):
        try:
            rows = inputs.home.lake.read(SEASON_FORECASTS, inputs.partition)
        except pl.exceptions.ColumnNotFoundError:  # Another version wrote it.
            return {}
        # Two rounds or seasons may have the same basis, and then the same figures.
        for row in rows.unique(["basis", "team_id"], keep="first", maintain_order=True).to_dicts():
            found[row["basis"]].append(row)
    return found


def _first_recent_year(home: Home) -> int:
    """Return the year before the home's latest season began. A league that stopped earlier is no longer followed."""
    held = (each for source in sources_in_use(home) for each in home.raw(source.name).partitions())
    return max((int(each.season[:4]) for each in held), default=0) - 1


@step(SEASON_FORECASTS, MATCH_FORECASTS, reads=_READS, depends_on=_first_recent_year)
def season_forecasts(inputs: Inputs) -> Output:
    """Forecast each match and each final table. A season that is being followed keeps every round's forecast."""
    multiply_on_one_thread()
    schedule, earlier = _rated_schedule(inputs), _earlier_rows(inputs)
    teams, matches, recent = list[Record](), [], _first_recent_year(inputs.home)
    for seasons in seasons_by_source(schedule, _read(inputs, FORMATS)):
        for season, learned in learn_seasons(seasons):
            matches.append(match_rows(season, learned))
            is_followed = season is seasons[-1] and int(season.name[:4]) >= recent
            teams += season_rows(season, learned, is_followed, earlier)
    if not matches:
        return None
    forecasts = schedule.join(pl.concat(matches), on=MATCH_FORECASTS.key)
    return pl.DataFrame(teams, polars_schema(SEASON_FORECASTS)), forecasts


@step(FORECAST_SCORES, FORECAST_CALIBRATION, reads=(*parts(FORMATS), MATCH_FORECASTS), evaluation=True)
def forecast_scores(inputs: Inputs) -> Output:
    """Score the whole seasons that the built-in weights never saw. One that two sources have counts once."""
    multiply_on_one_thread()
    formats, found = _read(inputs, FORMATS), []
    for league in formats["league"].unique().sort():
        schedule = inputs.read(MATCH_FORECASTS, of=Partition(league))
        for seasons in seasons_by_source(schedule, formats.filter(league=league)):
            for season, learned in learn_seasons(seasons):
                if evaluation.is_unseen(league, season.name):
                    own = evaluation.trials(season, learned)
                    source = {"league": pl.lit(league), "has_events": pl.lit(season.format["has_events"])}
                    found += [each.with_columns(**source) for each in own]
    priced = evaluation.against_odds(inputs.read(MATCH_FORECASTS, ["league", *MATCH_FORECASTS.names]))
    if found:
        teams = pl.concat(found).filter(
            pl.col("has_events") == pl.col("has_events").min().over("league", "season")
        )
        if len(teams) >= len(evaluation.STAGES) * evaluation.FEWEST_TEAMS:
            scores, calibration = evaluation.scores(teams)
            return pl.concat([scores, *priced]), calibration
    inputs.note(
        f"Season forecasts are not scored. That takes whole seasons with {evaluation.FEWEST_TEAMS} teams in all, "
        "and in the five big leagues only those from 2019-20 count."
    )
    return (pl.concat(priced), empty(FORECAST_CALIBRATION)) if priced else None
