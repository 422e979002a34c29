from collections.abc import Iterator
from datetime import datetime
from functools import partial

import polars as pl

from xt_assets.stages.estimates.estimating import LEAGUES, season_estimates
from xt_assets.stages.estimates.evaluation import forward_scores
from xt_assets.stages.estimates.evidence import READS, TOTALS, evidence
from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.estimates.model import load, store
from xt_assets.stages.estimates.split_half import split_half_scores
from xt_assets.stages.learning.samples import lots
from xt_assets.stages.learning.training import in_training
from xt_assets.stages.players.births import with_listed_births
from xt_assets.stages.roles import roles
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.competitions import Partition
from xt_resources.ratings import ESTIMATED
from xt_resources.tables import extensions
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.estimates import (
    ESTIMATE_EVIDENCE,
    ESTIMATE_SCORES,
    ESTIMATE_WEIGHTS,
    PLAYER_ESTIMATES,
)
from xt_resources.tables.matches import APPEARANCES, HOLDINGS, MATCHES, TRAINING_MATCHES
from xt_resources.tables.players import LISTED_BIRTHS
from xt_resources.tables.ratings import PLAYER_MATCH_RATINGS, RANKING_MATCH_RATINGS
from xt_resources.tables.roles import PLAYER_ROLES

TALLIES = extensions(PLAYER_MATCH_RATINGS)
PLACED = ["league", "season", *ESTIMATE_EVIDENCE.names]
MOST_APPEARANCES = 80_000
# The latest of the training set, which bounds memory: three seasons of five leagues.
MOST_SCORED = 15


@step(
    ESTIMATE_EVIDENCE,
    reads=(
        PLAYER_MATCH_RATINGS,
        RANKING_MATCH_RATINGS,
        *TALLIES,
        APPEARANCES,
        MATCHES,
        PLAYER_ROLES,
        ACTIONS,
        LISTED_BIRTHS,
    ),
)
def estimate_evidence(inputs: Inputs) -> Output:
    ratings = inputs.read(
        RANKING_MATCH_RATINGS if inputs.rows(RANKING_MATCH_RATINGS) else PLAYER_MATCH_RATINGS
    )
    if ratings.is_empty():
        return None
    for table in TALLIES:
        ratings = ratings.join(inputs.read(table), on=table.key, how="left")
    appearances, matches, in_roles = map(inputs.read, (APPEARANCES, MATCHES, PLAYER_ROLES))
    appearances = with_listed_births(appearances, inputs.read(LISTED_BIRTHS))
    return evidence(ratings, appearances, matches, in_roles, inputs.read(ACTIONS, READS))


def _sample(inputs: Inputs) -> pl.DataFrame:
    """All the matches of as many players as fit."""
    share = MOST_APPEARANCES / inputs.rows(ESTIMATE_EVIDENCE)
    sample = pl.concat(
        rows.filter(lots(rows["player_id"]) < share) for _, rows in inputs.each(ESTIMATE_EVIDENCE, PLACED)
    )
    # The last digit of a sum varies with the order of its terms, and the weights must not.
    return sample.with_columns(pl.col(pl.Float64).round(6))


@step(ESTIMATE_WEIGHTS, reads=(TRAINING_MATCHES,), trains_on=(ESTIMATE_EVIDENCE,))
def estimate_weights(inputs: Inputs) -> Output:
    if not inputs.rows(ESTIMATE_EVIDENCE) or (sample := _sample(in_training(inputs))).is_empty():
        return None
    return store(fit_weights(sample, TOTALS, only=[rating.name for rating in ESTIMATED]))


def _seasons(inputs: Inputs) -> Iterator[tuple[str, pl.DataFrame]]:
    """The evidence of what is ranked together, in the order of the last matches held."""
    ends = [
        rows.group_by("league", "season").agg(pl.col("kickoff").max())
        for _, rows in inputs.each(ESTIMATE_EVIDENCE, ["league", "season", "kickoff"])
    ]
    together = (
        pl.concat(ends)
        .join(inputs.read(HOLDINGS, ["league", "season", "is_tournament"]), on=["league", "season"])
        .group_by("season", ranked_with=pl.when("is_tournament").then("league").otherwise(pl.lit(LEAGUES)))
        .agg(pl.col("league").sort(), pl.col("kickoff").max())
        .sort("kickoff", "season", "ranked_with")
    )
    for season, ranked_with, leagues, _ in together.rows():
        yield (
            ranked_with,
            pl.concat(inputs.read(ESTIMATE_EVIDENCE, PLACED, Partition(each, season)) for each in leagues),
        )


@step(PLAYER_ESTIMATES, reads=(ESTIMATE_EVIDENCE, ESTIMATE_WEIGHTS, HOLDINGS))
def player_estimates(inputs: Inputs) -> Output:
    if not (weights := load(inputs.read(ESTIMATE_WEIGHTS))):
        return None
    return pl.concat(season_estimates(_seasons(inputs), weights))


def _roles_by(inputs: Inputs, scored: list[Partition], season: str, day: datetime) -> pl.DataFrame:
    """From the matches before the day. Whoever had not yet played has the role of their first line-up."""
    found = []
    for each in (each for each in scored if each.season == season):
        kickoffs = inputs.read(MATCHES, ["match_id", "kickoff"], each)
        listed = inputs.read(APPEARANCES, of=each).join(kickoffs, on="match_id").sort("kickoff", "match_id")
        is_early = pl.col("kickoff") < day
        actions = inputs.read(ACTIONS, roles.READS, each).join(
            kickoffs.filter(is_early), on="match_id", how="semi"
        )
        places = roles.places(listed.filter(is_early), actions)
        known = roles.roles(listed.filter(is_early | pl.col("player_id").is_first_distinct()), places)
        found.append(known.join(listed.group_by("player_id").agg(pl.col("kickoff").min()), on="player_id"))
    return (
        pl.concat(found).sort("kickoff", "role").unique("player_id", keep="first").select("player_id", "role")
    )


@step(ESTIMATE_SCORES, trains_on=(ESTIMATE_EVIDENCE, MATCHES, APPEARANCES, ACTIONS), evaluation=True)
def estimate_scores(inputs: Inputs) -> Output:
    if not inputs.rows(ESTIMATE_EVIDENCE):
        return None
    held = [each for each, rows in inputs.each(ESTIMATE_EVIDENCE, ["match_id"]) if rows.height]
    scored = sorted(held, key=lambda each: each.season)[-MOST_SCORED:]
    played = pl.concat(inputs.read(ESTIMATE_EVIDENCE, PLACED, each) for each in scored)
    matches = pl.concat(inputs.read(MATCHES, ["league", "season", *MATCHES.names], each) for each in scored)
    scores = [
        *forward_scores(played, matches, partial(_roles_by, inputs, scored)),
        *split_half_scores(played, matches),
    ]
    if not any(map(len, scores)):
        inputs.note("Too few regular players in the training seasons to score the estimates.")
        return None
    return pl.concat(filter(len, scores))
