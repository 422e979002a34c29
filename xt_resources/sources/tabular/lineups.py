"""Who played, when and where, for a match that has no team sheet."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import Any, NamedTuple

import polars as pl

ELEVEN = 11
# A player is on the pitch for about this long before their first action.
_SECONDS_UNSEEN = 120
_FEWEST_PLACES = 8


class Change(NamedTuple):
    leaving: Any
    arriving: Any
    second: float


class Lineup(NamedTuple):
    starters: list[Any]
    unrecorded: list[Change]  # Substitutions that there must have been.


def lineup(seen: Iterable[tuple[Hashable, float, str]], named: Iterable[Hashable] = ()) -> Lineup:
    """From one team's events in order: a player, a second of the match, and `on`, `off` or anything else.

    The starters are those `named`, and those who act, or are replaced, without having come on. Where that makes
    more than eleven, a latecomer takes a place that was left empty, or else that of whoever stopped acting first.
    """
    first: dict[Hashable, float] = dict.fromkeys(named, 0.0)
    last: dict[Hashable, float] = {}
    came_on: dict[Hashable, float] = {}
    went_off: dict[Hashable, float] = {}
    for player, second, kind in seen:
        if kind == "on" and first.get(player, second) >= second - _SECONDS_UNSEEN and player not in went_off:
            came_on.setdefault(player, second)
        if kind == "off":
            went_off.setdefault(player, second)
        first.setdefault(player, second)
        last[player] = second
    playing = [player for player in first if player not in came_on][:ELEVEN]
    found = Lineup(list(playing), [])
    for arriving in [player for player in first if player not in found.starters]:
        by = came_on.get(arriving, first[arriving])
        gone = [player for player in playing if went_off.get(player, inf) <= by + _SECONDS_UNSEEN]
        if not gone and len(playing) < ELEVEN:  # For a player who was never seen.
            playing.append(arriving)
            continue
        leaving = min(gone or playing, key=lambda player: last.get(player, 0))
        if arriving not in came_on:
            since = min(last.get(leaving, 0), by)
            by = since if gone else max((since + by) / 2, by - _SECONDS_UNSEEN)
        if not (gone and arriving in came_on):
            found.unrecorded.append(Change(leaving, arriving, by))
        playing[playing.index(leaving)] = arriving
    return found


def positions(events: pl.DataFrame) -> pl.DataFrame:
    """A `position` and `side` for each `player` of a `team`, from where they acted.

    `x` and `y` run from 0 to 100, from the team's own goal and its right touchline. `in_goal` marks what only
    a goalkeeper does, and `is_restart` a set piece, which is not taken from where its taker plays.
    """
    x, y, in_play = pl.col("x"), pl.col("y"), ~pl.col("is_restart")
    players = (
        events.drop_nulls("player")
        .group_by("team", "player", maintain_order=True)
        .agg(
            x.filter(in_play).mean(),
            y.filter(in_play).mean(),
            width=(y.filter(in_play) - 50).abs().mean(),
            places=x.filter(in_play).count(),
            in_goal=pl.col("in_goal").mean(),
        )
    )
    is_seen = pl.col("places") >= _FEWEST_PLACES
    is_keeper = ((pl.col("in_goal") > 0.1) & (x.fill_null(0) < 25)) | (is_seen & (x < 15))
    # A team that has the ball plays higher up, so depth is against its other outfield players.
    depth = x - x.filter(is_seen & ~is_keeper).mean().over("team")
    is_wide = pl.col("width") > 29
    position = (
        pl.when(is_keeper)
        .then(pl.lit("goalkeeper"))
        .when(~is_seen)
        .then(None)
        .when(is_wide & (depth < 3))
        .then(pl.lit("full-back"))
        .when(depth < -10)
        .then(pl.lit("centre-back"))
        .when((depth > 9) & (pl.col("width") < 25))
        .then(pl.lit("forward"))
        .when(is_wide | (depth > 5))
        .then(pl.lit("attacking midfielder or winger"))
        .otherwise(pl.lit("midfielder"))
    )
    is_on_a_side = pl.col("position").is_in(["full-back", "attacking midfielder or winger"]) & (
        (y - 50).abs() > 12
    )
    side = pl.when(~is_on_a_side).then(pl.lit("centre")).when(y < 50).then(pl.lit("right"))
    return players.with_columns(position=position).select(
        "team", "player", "position", side=side.when(is_on_a_side).then(pl.lit("left"))
    )
