"""The charts of a match: its shots, its momentum and its running totals. A frame may hold many matches."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from xt_assets.questions.charts.shots import shot_circles
from xt_assets.questions.words import surnames

# Each side's half of the momentum chart reaches at least this far, so that a quiet match looks quiet.
LEAST_MOMENTUM = 0.04
_TELLING = {
    "goal": "{} {}'",
    "penalty": "{} {}' (pen)",
    "own_goal": "{} {}' (own goal)",
    "dismissal": "{} sent off {}'",
}


def told(incidents: Sequence[Mapping[str, Any]], squads: Sequence[str] = ()) -> list[str]:
    """Word each goal or dismissal as a line under a score does. A surname that two players share gets a first name."""
    named = [each["player"] or "Unknown" for each in incidents]
    players = list({*named, *squads})
    short = dict(zip(players, surnames(players), strict=True))
    return [
        _TELLING.get(each["kind"], _TELLING["goal"]).format(short[name], each["minute"])
        for name, each in zip(named, incidents, strict=True)
    ]


def _labelled(incidents: pl.DataFrame, squads: Mapping[int, Sequence[str]]) -> pl.DataFrame:
    """Give a `label` to the incidents that charts mark, which are all but missed penalties."""
    matches = incidents.group_by("match_id", maintain_order=True).agg(pl.struct("player", "minute", "kind"))
    labels = [label for match_id, own in matches.rows() for label in told(own, squads.get(match_id, ()))]
    is_marked = pl.col("kind") != "missed_penalty"
    return incidents.with_columns(label=pl.when(is_marked).then(pl.Series(labels, dtype=pl.String)))


def _running_totals(gains: Sequence[pl.DataFrame]) -> pl.DataFrame:
    steps = pl.concat(gains, how="vertical_relaxed").filter(pl.col("gain") > 0)
    total = pl.col("gain").cum_sum().over("match_id", "measure", "side")
    return steps.sort("match_id", "match_second", maintain_order=True).with_columns(total=total).drop("gain")


def match_charts(
    found: Mapping[str, pl.DataFrame], squads: Mapping[int, Sequence[str]]
) -> dict[str, pl.DataFrame]:
    """Add what is drawn to the `shots`, `incidents` and any `minutes` of some matches, and give their `running` totals.

    An own goal is no shot, so it has no circle. A bar of momentum lasts `seconds`, as a whistle cuts a minute short.
    """
    incidents, key = _labelled(found["incidents"], squads), ["match_id", "action_no"]
    shots = (
        found["shots"]
        .rename({"x": "start_x", "y": "start_y"})
        .with_columns(is_goal=pl.col("result") == "goal")
    )
    shots = shots.join(incidents.select(*key, "label"), on=key, how="left", maintain_order="left")
    charts = {"incidents": incidents, "shots": shot_circles(shots, is_drawn=pl.col("result") != "own_goal")}
    when = ("match_id", "match_second")
    gains = [shots.select(*when, "side", measure=pl.lit("xg"), gain="xg")]
    if (minutes := found.get("minutes")) is not None:
        gains += [
            minutes.select(*when, side=pl.lit(side), measure=pl.lit("xt"), gain=f"{side}_xt")
            for side in ("home", "away")
        ]
        ends = found["clock"].group_by("match_id").agg(end=pl.max("match_second"))
        until = pl.col("match_second").shift(-1).over("match_id").fill_null(pl.col("end"))
        bars = minutes.join(ends, on="match_id", how="left", maintain_order="left")
        charts["minutes"] = bars.with_columns(seconds=(until - pl.col("match_second")).clip(0, 60)).drop(
            "end"
        )
    return charts | {"running": _running_totals(gains)}
