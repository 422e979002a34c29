import polars as pl

from xt_assets.stages.competitions.schedule import (
    Scheduled,
    between_known_teams,
    held_and_listed,
    scheduled,
    with_how_settled,
)
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.errors import XtError
from xt_resources.sources.lists.fixture_joins import add_list
from xt_resources.sources.lists.fixtures import SOURCE, read_season
from xt_resources.sources.lists.kept import kept_lists, lists_version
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


def _rules_and_lists(home: Home) -> object:
    return sorted(home.settings.leagues.items()), lists_version(home, SOURCE)


def _with_lists(inputs: Inputs, own: pl.DataFrame, *, has_events: bool, is_listed: bool) -> Scheduled:
    """Work out the shape of a provider's matches together with those of the user's lists, the latest list last."""
    matches = between_known_teams(own)
    for kept in kept_lists(inputs.home, SOURCE):
        if kept.partition != inputs.partition:
            continue
        try:
            matches, notes, is_whole = add_list(
                matches, read_season(kept.open(inputs.home), kept.partition), kept
            )
        except XtError as error:
            notes, is_whole = [f"The {kept} is left out, as {error}."], False
        inputs.notes += [note for note in notes if note not in inputs.notes]
        is_listed |= is_whole
    found = scheduled(matches, inputs.partition, inputs.settings, has_events=has_events, is_listed=is_listed)
    inputs.notes += found.notes
    return found


@step(
    EVENT_SCHEDULE,
    MATCH_STAGES,
    EVENT_FORMATS,
    reads=(MATCHES, FIXTURES, STATED_ROUNDS, REJECTED_MATCHES, EVENTS, SHOOT_OUTS),
    depends_on=_rules_and_lists,
)
def event_schedule(inputs: Inputs) -> Output:
    matches = with_how_settled(
        inputs.read(MATCHES), inputs.read(EVENTS, ["match_id", "period"]), inputs.read(SHOOT_OUTS)
    )
    listed = held_and_listed(inputs.partition, matches, inputs.read(FIXTURES), inputs.read(REJECTED_MATCHES))
    listed = listed.join(inputs.read(STATED_ROUNDS), on="match_id", how="left")
    found = _with_lists(inputs, listed, has_events=True, is_listed=inputs.rows(FIXTURES) > 0)
    return found.schedule, found.of_matches(matches), found.formats


@step(
    UNDERSTAT_SCHEDULE,
    UNDERSTAT_STAGES,
    UNDERSTAT_FORMATS,
    reads=(UNDERSTAT_MATCHES,),
    depends_on=_rules_and_lists,
)
def understat_schedule(inputs: Inputs) -> Output:
    listed = inputs.read(UNDERSTAT_MATCHES).with_columns(
        is_held=pl.col("is_played") & pl.col("home_goals").is_not_null()
    )
    found = _with_lists(inputs, listed, has_events=False, is_listed=True)
    return found.schedule, found.of_matches(listed), found.formats
