"""Matches taken as far as actions without the pipeline, each once, for the tests of the fitted models."""

import html
import json
from functools import cache
from typing import NamedTuple

import polars as pl
from anyascii import anyascii

from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.actions.possessions import with_open_play, with_possessions, with_receivers
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.shots.features import shot_features
from xt_assets.stages.shots.model import fit_xg, value_shots
from xt_resources.frames import conform, polars_schema
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES


class Played(NamedTuple):
    matches: pl.DataFrame
    appearances: pl.DataFrame
    actions: pl.DataFrame


def played(reading):
    return played_from(clean(reading))


def played_from(cleaned):
    actions = build_actions(conform(EVENTS, cleaned.events), cleaned.matches)
    return Played(
        conform(MATCHES, cleaned.matches).with_columns(league=pl.lit("league")),
        conform(APPEARANCES, cleaned.appearances),
        conform(ACTIONS, actions),
    )


@cache
def simulated():
    """56 matches."""
    return played(
        read_matches((each.id, each.json) for each in simulate_season("league", "2020-21", teams=8))
    )


@cache
def whoscored(folder):
    return played(read_matches((int(file.stem), file.read_bytes()) for file in folder.iterdir()))


def premier_league(real_data):
    return whoscored(real_data / "whoscored/premier-league/2022-23")


def own_xg(actions):
    """`shot_values`, from a model of these same actions."""
    shots = shot_features(actions)
    return value_shots(fit_xg(shots, "logistic"), shots)


def move(*steps):
    """Actions from `(player, type)` or `(player, type, {column: value})`. Players from 20 are the opponents.

    A shot fails and anything else succeeds, unless told otherwise.
    """
    rows = [
        {"match_id": 1, "action_no": number, "period": 1, "seconds": 2.0 * number, "player_id": player}
        | {
            "team_id": 1 + (player >= 20),
            "type": kind,
            "success": kind != "shot",
            "start_x": 80.0,
            "start_y": 30.0,
        }
        | (more[0] if more else {})
        for number, (player, kind, *more) in enumerate(steps, 1)
    ]
    actions = pl.DataFrame(rows, polars_schema(ACTIONS)).with_columns(pl.col("^is_.*$").fill_null(False))
    return with_receivers(with_open_play(with_possessions(actions)))


def recorded_xg(actions):
    return value_shots({}, shot_features(actions))


def beside_understat(real_data, ratings, appearances):
    """Season totals of the players above 900 minutes whose names match, with Understat's as more columns."""

    def plain(name):
        return anyascii(html.unescape(name)).lower().replace("-", " ")

    theirs = json.loads((real_data / "understat-samples/EPL_2022.json").read_bytes())["players"]
    understat = pl.DataFrame(
        {"name": plain(each["player_name"])}
        | {key: float(each[key]) for key in ("npxG", "xA", "xGChain", "xGBuildup")}
        for each in theirs
        if int(each["time"]) > 900
    )
    names = appearances.unique("player_id").select(
        "player_id", name=pl.col("player").map_elements(plain, pl.String)
    )
    both = ratings.group_by("player_id").sum().join(names, on="player_id").join(understat, on="name")
    assert both.height > 0.9 * understat.height
    return both
