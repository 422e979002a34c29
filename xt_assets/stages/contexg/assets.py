from datetime import date, datetime
from typing import cast

import polars as pl

from xt_assets.stages.contexg import evaluation, fitting
from xt_assets.stages.contexg.from_events import ACTION_COLUMNS, EVENT_COLUMNS, event_features, event_fixtures
from xt_assets.stages.contexg.from_understat import (
    SOURCE,
    understat_features,
    understat_fixtures,
    understat_holdings,
)
from xt_assets.stages.contexg.ratings import (
    model_of,
    rate_and_forecast,
    rate_matches,
    rate_teams,
    weight_rows,
    with_true_forecasts,
)
from xt_assets.stages.ingest import kept_training
from xt_assets.stages.ingest.training import choose_matches, choose_training_set, finished_seasons
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import TOURNAMENTS, Partition
from xt_resources.frames import conform
from xt_resources.sources.contract import sources_in_use
from xt_resources.storage.home import Home
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.contexg import (
    CONTEXG_FEATURES,
    CONTEXG_FIXTURES,
    CONTEXG_FORECASTS,
    CONTEXG_MATCHES,
    CONTEXG_RATINGS,
    CONTEXG_SCORES,
    CONTEXG_TEAMS,
    CONTEXG_TRAINING,
    CONTEXG_TRAINING_SET,
    CONTEXG_WEIGHTS,
)
from xt_resources.tables.matches import (
    APPEARANCES,
    EVENTS,
    FIXTURES,
    HOLDINGS,
    MATCHES,
    TRAINING_MATCHES,
    TRAINING_SET,
)
from xt_resources.tables.schema import Table
from xt_resources.tables.shots import SHOT_VALUES
from xt_resources.tables.understat import (
    RAW_UNDERSTAT,
    UNDERSTAT_APPEARANCES,
    UNDERSTAT_HOLDINGS,
    UNDERSTAT_MATCHES,
    UNDERSTAT_PLAYERS,
    UNDERSTAT_SHOTS,
)


def _placed(inputs: Inputs, table: Table, of: Partition | None = None) -> pl.DataFrame:
    return inputs.read(table, ["league", "season", *table.names], of)


def _tournaments(home: Home) -> list[str]:
    return sorted(filter(home.settings.is_tournament, {*TOURNAMENTS, *home.settings.leagues}))


def _understat_if_used(home: Home) -> str | None:
    return SOURCE if any(source.name == SOURCE for source in sources_in_use(home)) else None


@step(RAW_UNDERSTAT, volatile=True, lists=_understat_if_used)
def raw_understat(inputs: Inputs) -> Output:
    checksums = inputs.home.raw(SOURCE).checksums(inputs.partition)
    return pl.DataFrame({"source": SOURCE, "file": list(checksums), "checksum": list(checksums.values())})


@step(
    UNDERSTAT_MATCHES,
    UNDERSTAT_SHOTS,
    UNDERSTAT_APPEARANCES,
    UNDERSTAT_PLAYERS,
    UNDERSTAT_HOLDINGS,
    reads=(RAW_UNDERSTAT,),
    reads_raw=True,
)
def read_understat(inputs: Inputs) -> Output:
    from xt_resources.sources.understat.reading import read
    from xt_resources.sources.understat.store import UnderstatStore

    reading = read(UnderstatStore(inputs.home.raw(SOURCE), inputs.partition))
    for note in reading.notes:
        inputs.note(note)
    holdings = understat_holdings(inputs.partition, reading.matches, reading.left_out)
    return reading.matches, reading.shots, reading.appearances, reading.players, holdings


@step(
    CONTEXG_FEATURES,
    CONTEXG_FIXTURES,
    reads=(
        *(HOLDINGS, MATCHES, FIXTURES, EVENTS, ACTIONS, SHOT_VALUES, APPEARANCES),
        *(UNDERSTAT_MATCHES, UNDERSTAT_SHOTS, UNDERSTAT_APPEARANCES),
    ),
)
def contexg_features(inputs: Inputs) -> Output:
    found = []
    if inputs.rows(UNDERSTAT_MATCHES):
        matches = inputs.read(UNDERSTAT_MATCHES)
        features = understat_features(
            matches, inputs.read(UNDERSTAT_SHOTS), inputs.read(UNDERSTAT_APPEARANCES)
        )
        found.append((features, understat_fixtures(matches)))
    for source in inputs.read(HOLDINGS)["source"]:
        matches = inputs.read(MATCHES)
        features = event_features(
            source,
            matches,
            inputs.read(EVENTS, EVENT_COLUMNS),
            inputs.read(ACTIONS, ACTION_COLUMNS),
            inputs.read(SHOT_VALUES),
            inputs.read(APPEARANCES),
        )
        if unrated := len(matches) - len(features) // 2:
            inputs.note(f"No contexG for {unrated} of {len(matches)} matches, as their shots have no xG.")
        found.append((features, event_fixtures(source, inputs.read(FIXTURES), matches)))
    tables = (CONTEXG_FEATURES, CONTEXG_FIXTURES)
    return (
        [pl.concat(conform(table, pair[at]) for pair in found) for at, table in enumerate(tables)]
        if found
        else None
    )


@step(CONTEXG_TRAINING_SET, reads=(HOLDINGS, TRAINING_SET, UNDERSTAT_HOLDINGS), volatile=True)
def contexg_training_set(inputs: Inputs) -> Output:
    """Understat's seasons are chosen by the same rule as the event source's, but apart from them."""
    held, training = _placed(inputs, UNDERSTAT_HOLDINGS), inputs.settings.training
    finished = finished_seasons(held, date.today())
    if inputs.home.lake.stamp(CONTEXG_TRAINING_SET, Partition()):
        before = inputs.home.lake.read(CONTEXG_TRAINING_SET, Partition())
        finished |= set(before.filter("is_finished", source=SOURCE)["season"])
    if not held["season"].is_in(training.seasons).any():
        training = training.model_copy(update={"seasons": ()})
    own = choose_training_set(held, training, finished)
    if (pinned := kept_training.pinned(inputs.home, understat=True)) is not None:
        own = held.join(pinned, on=["league", "season"], how="semi").with_columns(
            is_finished=pl.col("season").is_in(finished)
        )
    own = own.with_columns(source=pl.lit(SOURCE))
    sources = inputs.read(HOLDINGS, ["league", "season", "source"])
    events = inputs.read(TRAINING_SET).filter("is_pooled").join(sources, on=["league", "season"])
    return pl.concat(conform(CONTEXG_TRAINING_SET, chosen) for chosen in (own, events))


@step(CONTEXG_TRAINING, reads=(CONTEXG_TRAINING_SET, TRAINING_MATCHES, CONTEXG_FEATURES), volatile=True)
def contexg_training(inputs: Inputs) -> Output:
    """Stands between the features and the fit, so that a new match outside training causes no refit."""
    frames = []
    for (source,), seasons in inputs.read(CONTEXG_TRAINING_SET).group_by("source", maintain_order=True):
        places = (Partition(*place) for place in seasons.select("league", "season").rows())
        features = pl.concat(_placed(inputs, CONTEXG_FEATURES, place) for place in places).filter(
            source=source
        )
        if source != SOURCE:
            chosen: pl.DataFrame | None = inputs.read(TRAINING_MATCHES)
        else:
            chosen = kept_training.pinned(inputs.home, understat=True)
        if chosen is None:
            chosen = choose_matches(features.unique("match_id"), seasons, inputs.settings.training)
        frames.append(features.join(chosen, on=TRAINING_MATCHES.names, how="semi"))
    return pl.concat(frames) if frames else None


@step(CONTEXG_WEIGHTS, reads=(CONTEXG_TRAINING_SET, CONTEXG_TRAINING), depends_on=_tournaments)
def contexg_weights(inputs: Inputs) -> Output:
    training, frames = inputs.read(CONTEXG_TRAINING), []
    for (source,), seasons in inputs.read(CONTEXG_TRAINING_SET).group_by("source", maintain_order=True):
        features = training.filter(source=source)
        frames.append(weight_rows(source, fitting.learn(features, _tournaments(inputs.home))))
        if not fitting.is_enough(features):
            inputs.note(
                f"contexG from {source} uses the built-in prior weights: fitting its own takes "
                f"{fitting.FEWEST_SEASONS} seasons and {fitting.FEWEST_MATCHES:,} matches to train on."
            )
        elif not seasons["is_finished"].all():
            inputs.note(f"contexG from {source} trains on an unfinished season, so its weights will change.")
    return pl.concat(frames) if frames else None


@step(CONTEXG_MATCHES, CONTEXG_TEAMS, reads=(CONTEXG_FEATURES, CONTEXG_WEIGHTS))
def contexg_matches(inputs: Inputs) -> Output:
    if not inputs.rows(CONTEXG_FEATURES):
        return None
    weights = inputs.read(CONTEXG_WEIGHTS)
    matches = pl.concat(
        rate_matches(features, model_of(source, weights))
        for (source,), features in inputs.read(CONTEXG_FEATURES).group_by("source")
    )
    return matches, rate_teams(matches)


def _trained_until(inputs: Inputs, source: str, weights: pl.DataFrame) -> datetime | None:
    """Find the last kick-off that the source's models saw. Understat's xG, unlike ours, is not fitted here."""
    if source == SOURCE and not weights.filter(source=source)["is_fitted"].any():
        return None
    trained = inputs.read(CONTEXG_TRAINING, ["source", "kickoff"]).filter(source=source)
    return cast(datetime | None, trained["kickoff"].max())


@step(
    CONTEXG_RATINGS,
    CONTEXG_FORECASTS,
    reads=(CONTEXG_MATCHES, CONTEXG_FIXTURES, CONTEXG_WEIGHTS, CONTEXG_TRAINING),
    depends_on=_tournaments,
)
def contexg_ratings(inputs: Inputs) -> Output:
    weights = inputs.read(CONTEXG_WEIGHTS)
    listed = pl.concat([_placed(inputs, CONTEXG_MATCHES), _placed(inputs, CONTEXG_FIXTURES)], how="diagonal")
    walked = []
    for (source,), matches in listed.group_by("source"):
        ratings, forecasts = rate_and_forecast(matches, model_of(source, weights), _tournaments(inputs.home))
        walked.append((ratings, with_true_forecasts(forecasts, _trained_until(inputs, source, weights))))
    return [pl.concat(frames) for frames in zip(*walked, strict=True)] or None


@step(CONTEXG_SCORES, reads=(CONTEXG_FEATURES,), depends_on=_tournaments, evaluation=True)
def contexg_scores(inputs: Inputs) -> Output:
    """The source with more matches is scored as `contexg`, and another under its own name."""
    frames: list[pl.DataFrame] = []
    fewest = 2 * evaluation.FEWEST_MATCHES
    for features in sorted(_placed(inputs, CONTEXG_FEATURES).partition_by("source"), key=len, reverse=True):
        source = features["source"][0]
        if held_out := evaluation.held_out_forecasts(features, _tournaments(inputs.home)):
            frames.append(evaluation.scores(f"contexg_{source}" if frames else "contexg", *held_out))
        else:
            inputs.note(f"Too few matches from {source} to score contexG, which takes over {fewest}.")
    return pl.concat(frames) if frames else None
