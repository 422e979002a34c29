"""Hide the recorded carries, recover them as for any other provider, and compare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.carry_scoring.matching import pair_carries
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_resources.zones import Zones

MODEL = "carries"
FEWEST_PLAYERS = 10

_COUNTS = ("recorded", "recovered", "found")
TYPE = pl.col("type")


class Comparison(NamedTuple):
    """Sums, which add up over seasons."""

    by_match: pl.DataFrame
    by_player: pl.DataFrame


def _threat(carries: pl.DataFrame, zones: Zones, xt: np.ndarray) -> pl.Series:
    """As ratings count it: in open play, and never below nothing."""
    start, end = (
        xt[zones.locate(carries[f"{point}_x"].to_numpy(), carries[f"{point}_y"].to_numpy())]
        for point in ("start", "end")
    )
    return pl.Series(np.maximum(end - start, 0) * carries["is_open_play"].to_numpy())


def compare(events: pl.DataFrame, matches: pl.DataFrame, zones: Zones, xt: np.ndarray) -> Comparison:
    """`events` are those of matches with recorded carries, and `xt` has a value for each zone."""
    hidden = events.filter(TYPE != "carry").with_columns(event_no=pl.int_range(pl.len(), dtype=pl.Int32))
    recorded, recovered = (build_actions(each, matches).filter(TYPE == "carry") for each in (events, hidden))
    rows = pl.concat(
        [
            recorded.with_columns(
                recorded=1,
                found=pl.Series(pair_carries(recorded, recovered) >= 0),
                recorded_xt=_threat(recorded, zones, xt),
            ),
            recovered.with_columns(recovered=1, recovered_xt=_threat(recovered, zones, xt)),
        ],
        how="diagonal_relaxed",
    )
    return Comparison(
        rows.group_by("match_id").agg(pl.sum(*_COUNTS)),
        rows.drop_nulls("player_id").group_by("player_id").agg(pl.sum("^.*_xt$")),
    )


def score(variant: str, comparisons: Sequence[Comparison]) -> pl.DataFrame:
    """Rows of `model_scores`."""
    by_match = pl.concat(each.by_match for each in comparisons).sort("match_id")
    held_out = HeldOut(by_match["match_id"], np.zeros(len(by_match)))
    recorded, recovered, found = (held_out.totals(by_match[name].to_numpy())[:, 0] for name in _COUNTS)
    figures = {
        "precision": ratio(found, recovered),
        "recall": ratio(found, recorded),
        "f1": ratio(2 * found, recorded + recovered),
    }
    scores = [held_out.scores(MODEL, variant, figures).with_columns(n=int(recorded[0]))]

    # Rounding keeps equal totals tied, whatever the order in which they were added.
    players = (
        pl.concat(each.by_player for each in comparisons).group_by("player_id").agg(pl.all().sum().round(9))
    )
    value = players.select(pl.corr("recorded_xt", "recovered_xt", method="spearman")).item()
    if len(players) >= FEWEST_PLAYERS and np.isfinite(value):
        row = {"model": MODEL, "variant": variant, "metric": "rank_correlation", "value": value}
        scores.append(pl.DataFrame([row | {"n": len(players)}]))
    return pl.concat(scores, how="diagonal_relaxed")
