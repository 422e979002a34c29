"""Who played, when and where, for a match that has no team sheet."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import polars as pl

ELEVEN = 11
# A player is on the pitch for about this long before their first action.
_SECONDS_UNSEEN = 120
_FEWEST_PLACES = 8
# With less play than this after a foul, an eleventh player may only have gone without the ball.
_FEWEST_SECONDS_WITH_TEN = 15 * 60
_FEWEST_ACTIONS_WITH_TEN = 30


class Change(NamedTuple):
    leaving: Any
    arriving: Any
    second: float


class Lineup(NamedTuple):
    starters: list[Any]
    unrecorded: list[Change]  # Substitutions that there must have been.


def lineup(
    seen: Iterable[tuple[Hashable, float, str]],
    named: Iterable[Hashable] = (),
    sent_off: Collection[Hashable] = (),
) -> Lineup:
    """From one team's events in order: a player, a second of the match, and `on`, `off` or anything else.

    The starters are those `named`, and those who act, or are replaced, without having come on. Where that makes
    more than eleven, a latecomer takes a place that was left empty, or else that of whoever stopped acting first.
    Nobody replaces a player who is `sent_off`, and one who is replaced may come back.
    """
    first: dict[Hashable, float] = dict.fromkeys(named, 0.0)
    last: dict[Hashable, float] = {}
    came_on: dict[Hashable, float] = {}
    went_off: dict[Hashable, list[float]] = {}
    returns: list[tuple[Hashable, float, bool]] = []
    for player, second, kind in seen:
        if kind == "on" and player in went_off:
            returns.append((player, second, True))
        elif kind == "on" and first.get(player, second) >= second - _SECONDS_UNSEEN:
            came_on.setdefault(player, second)
        if kind == "off":
            went_off.setdefault(player, []).append(second)
        first.setdefault(player, second)
        last[player] = second
    found = Lineup([player for player in first if player not in came_on][:ELEVEN], [])
    latecomers = [
        (player, came_on.get(player, first[player]), player in came_on)
        for player in first
        if player not in found.starters
    ]
    playing = dict.fromkeys(found.starters, -inf)  # Since when.
    for arriving, by, is_recorded in sorted([*latecomers, *returns], key=lambda arrival: arrival[1]):
        gone = [
            player
            for player, since in playing.items()
            if any(since <= second <= by + _SECONDS_UNSEEN for second in went_off.get(player, ()))
        ]
        if arriving not in playing and (gone or len(playing) >= ELEVEN):  # Else for a player never seen.
            replaceable = gone or [player for player in playing if player not in sent_off] or playing
            leaving = min(replaceable, key=lambda player: last.get(player, 0))
            if not is_recorded:
                since = min(last.get(leaving, 0), by)
                by = since if gone else max((since + by) / 2, by - _SECONDS_UNSEEN)
            if not (gone and is_recorded):
                found.unrecorded.append(Change(leaving, arriving, by))
            del playing[leaving]
        playing[arriving] = by
    return found


def sent_off_unseen(seen: Sequence[tuple[Hashable, float, bool]]) -> list[Any]:
    """Return the player, if any, whose last action is a foul after which the team plays on with ten.

    `seen` has one team's actions in order: a player, a second of the match, and whether it is a foul.
    """
    first = {player: second for player, second, _ in reversed(seen)}
    last = {player: (second, is_foul) for player, second, is_foul in seen}

    def playing(second: float) -> int:
        return sum(first[player] <= second <= last[player][0] for player in first)

    changes = sorted({*first.values(), *(second for second, _ in last.values())})
    stints = [(start, end, playing((start + end) / 2)) for start, end in pairwise(changes)]
    for player, (left, is_foul) in sorted(last.items(), key=lambda each: each[1]):
        later = [(count, end - start) for start, end, count in stints if start >= left]
        with_ten = sum(seconds for count, seconds in later if count == ELEVEN - 1)
        if is_foul and with_ten >= _FEWEST_SECONDS_WITH_TEN and max(later)[0] < ELEVEN:
            # A team that is never seen with eleven may have had them all the same, in a thinly coded match.
            return [player] if sum(second > left for _, second, _ in seen) >= _FEWEST_ACTIONS_WITH_TEN else []
    return []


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
