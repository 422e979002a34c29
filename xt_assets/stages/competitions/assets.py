import polars as pl

from xt_assets.stages.competitions.schedule import held_and_listed, scheduled, with_how_settled
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.storage.home import Home
from xt_resources.tables.competitions import (
    EVENT_FORMATS,
    EVENT_SCHEDULE,
    MATCH_STAGES,
    UNDERSTAT_FORMATS,
    UNDERSTAT_SCHEDULE,
    UNDERSTAT_STAGES,
)
from xt_resources.tables.matches import EVENTS, FIXTURES, MATCHES, REJECTED_MATCHES, SHOOT_OUTS, STATED_ROUNDS
from xt_resources.tables.understat import UNDERSTAT_MATCHES


def _stated_rules(home: Home) -> object:
    return sorted(home.settings.leagues.items())


@step(
    EVENT_SCHEDULE,
    MATCH_STAGES,
    EVENT_FORMATS,
    reads=(MATCHES, FIXTURES, STATED_ROUNDS, REJECTED_MATCHES, EVENTS, SHOOT_OUTS),
    depends_on=_stated_rules,
)
def event_schedule(inputs: Inputs) -> Output:
    matches = with_how_settled(
        inputs.read(MATCHES), inputs.read(EVENTS, ["match_id", "period"]), inputs.read(SHOOT_OUTS)
    )
    listed = held_and_listed(inputs.partition, matches, inputs.read(FIXTURES), inputs.read(REJECTED_MATCHES))
    listed = listed.join(inputs.read(STATED_ROUNDS), on="match_id", how="left")
    is_listed = inputs.rows(FIXTURES) > 0
    found = scheduled(listed, inputs.partition, inputs.settings, has_events=True, is_listed=is_listed)
    inputs.notes += found.notes
    return found.schedule, found.of_matches().filter("is_held"), found.formats


@step(
    UNDERSTAT_SCHEDULE,
    UNDERSTAT_STAGES,
    UNDERSTAT_FORMATS,
    reads=(UNDERSTAT_MATCHES,),
    depends_on=_stated_rules,
)
def understat_schedule(inputs: Inputs) -> Output:
    listed = inputs.read(UNDERSTAT_MATCHES).with_columns(
        is_held=pl.col("is_played") & pl.col("home_goals").is_not_null()
    )
    found = scheduled(listed, inputs.partition, inputs.settings, has_events=False, is_listed=True)
    inputs.notes += found.notes
    return found.schedule, found.of_matches(), found.formats
