from datetime import date

import polars as pl

from xt_assets.stages.ingest import checks, flags, kept_training
from xt_assets.stages.ingest.clean import around_the_ball, clean, text_ids
from xt_assets.stages.ingest.shoot_outs import shoot_outs
from xt_assets.stages.ingest.squads import season_squads
from xt_assets.stages.ingest.training import (
    ENOUGH_MATCHES,
    choose_training,
    count_holdings,
    finished_seasons,
    fit_to_learn_from,
)
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.errors import XtError, nearest
from xt_resources.frames import empty
from xt_resources.sources.contract import EventSource, event_source, get_source
from xt_resources.storage.home import Home
from xt_resources.tables.competitions import EVENT_FORMATS
from xt_resources.tables.matches import (
    APPEARANCE_TEXT_IDS,
    APPEARANCES,
    EVENTS,
    FIXTURES,
    HOLDINGS,
    MATCH_TEXT_IDS,
    MATCHES,
    RAW_MATCHES,
    REJECTED_MATCHES,
    SHOOT_OUTS,
    STATED_ROUNDS,
    TRAINING_MATCHES,
    TRAINING_SET,
)
from xt_resources.tables.players import SEASON_SQUADS
from xt_resources.tables.pressure import EVENT_FRAMES, EVENT_PRESSURES

# Stands for the files of a season that has only a list of fixtures so far.
_ONLY_LISTED = "(a list of fixtures)"


def _source_name(home: Home) -> str | None:
    source = event_source(home)
    return source.name if source else None


@step(RAW_MATCHES, volatile=True, lists=_source_name)
def raw_matches(inputs: Inputs) -> Output:
    source = str(_source_name(inputs.home))
    is_held = inputs.partition in inputs.home.raw(source).partitions()
    checksums = get_source(source).checksums(inputs.home, inputs.partition) if is_held else {_ONLY_LISTED: ""}
    return pl.DataFrame({"source": source, "file": list(checksums), "checksum": list(checksums.values())})


@step(
    MATCHES,
    EVENTS,
    APPEARANCES,
    REJECTED_MATCHES,
    FIXTURES,
    MATCH_TEXT_IDS,
    APPEARANCE_TEXT_IDS,
    SHOOT_OUTS,
    STATED_ROUNDS,
    SEASON_SQUADS,
    EVENT_PRESSURES,
    EVENT_FRAMES,
    reads=(RAW_MATCHES,),
    reads_raw=True,
    describe=checks.describe_rejected,
    described=REJECTED_MATCHES,
    checks=checks.GUARDS,
)
def clean_matches(inputs: Inputs) -> Output:
    files = inputs.read(RAW_MATCHES)
    if files["file"][0] == _ONLY_LISTED:
        return None
    source = get_source(files["source"][0])
    assert isinstance(source, EventSource)
    reading = source.read(inputs.home, inputs.partition)
    cleaned, stated = clean(reading), reading.stated_rounds
    for note in (*flags.notes(cleaned.matches), *flags.remarks(reading.remarks)):
        inputs.note(note)
    return (
        *cleaned,
        reading.fixtures,
        text_ids(MATCH_TEXT_IDS, cleaned.matches, reading.text_ids),
        text_ids(APPEARANCE_TEXT_IDS, cleaned.appearances, reading.text_ids),
        shoot_outs(reading, cleaned.matches),
        empty(STATED_ROUNDS) if stated is None else stated.unique("match_id", keep="first"),
        season_squads(cleaned, reading.lineups),
        *around_the_ball(reading, cleaned.matches),
    )


def _own_tournaments(home: Home) -> object:
    return sorted(name for name, league in home.settings.leagues.items() if league.tournament)


@step(
    HOLDINGS,
    reads=(RAW_MATCHES, MATCHES, FIXTURES, REJECTED_MATCHES, EVENT_FORMATS),
    depends_on=_own_tournaments,
)
def holdings(inputs: Inputs) -> Output:
    source = get_source(inputs.read(RAW_MATCHES)["source"][0])
    counts = count_holdings(
        inputs.partition,
        inputs.read(MATCHES),
        inputs.read(FIXTURES),
        inputs.read(REJECTED_MATCHES),
        inputs.settings.is_tournament(inputs.partition.league),
        int(inputs.read(EVENT_FORMATS)["matches_in_season"].sum()),
    )
    credit = source.credit_for(inputs.home, inputs.partition)
    return counts.with_columns(source=pl.lit(source.name), credit=pl.lit(credit))


@step(TRAINING_SET, TRAINING_MATCHES, reads=(HOLDINGS, MATCHES), volatile=True)
def training_set(inputs: Inputs) -> Output:
    held = inputs.read(HOLDINGS, ["league", "season", *HOLDINGS.names])
    finished = finished_seasons(held, date.today())
    if inputs.home.lake.stamp(TRAINING_SET, Partition()):
        # A season that has been counted as over stays so, whatever is fetched for it later.
        finished |= set(inputs.home.lake.read(TRAINING_SET, Partition()).filter("is_finished")["season"])
    matches = inputs.read(MATCHES, [*TRAINING_MATCHES.names, "kickoff", "flag"])
    pinned = kept_training.pinned(inputs.home, understat=False)
    matches = fit_to_learn_from(matches) if pinned is None else matches
    chosen, matches = choose_training(held, matches, inputs.settings.training, finished, pinned)
    if pinned is not None:
        if gone := pinned.height - matches.height:
            inputs.note(
                f"{gone} of the matches that xt.toml trains on are no longer held, so the numbers differ."
            )
        return chosen, matches
    with_matches = set(held.filter(pl.col("matches_held") > 0)["season"])
    missing = [season for season in inputs.settings.training.seasons if season not in with_matches]
    if missing and with_matches:
        problem = f"xt.toml trains on {', '.join(missing)}, which this home does not hold."
        if chosen.is_empty():
            raise XtError(f"{problem} {nearest(missing[0], with_matches)}")
        inputs.note(problem)
    if not inputs.settings.training.seasons and not chosen.filter("is_pooled")["is_finished"].all():
        inputs.note(
            f"Finished seasons hold fewer than {ENOUGH_MATCHES} matches, so the running one trains the models too. "
            f"They change with every match up to {ENOUGH_MATCHES}, and then only when the number held doubles."
        )
    return chosen, matches
