"""Every action of a match, for the video on its page. There are about 2,000, so each is cut to four numbers."""

import polars as pl

from xt_assets.questions.lookup.matches import Matches

_MATCH = "match_id"


def _numbered(play: pl.DataFrame, name: str, *columns: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Replace columns by a place in the match's own list of their values, and also return those lists."""
    key = [_MATCH, *columns]
    listed = play.select(key).unique(maintain_order=True)
    places = listed.with_columns(pl.int_range(pl.len()).over(_MATCH).alias(name))
    return play.join(places, on=key, nulls_equal=True, maintain_order="left"), listed


def play_sheets(matches: Matches) -> dict[str, pl.DataFrame]:
    """`play` has a row for each action in turn, and `video.js` puts the rest back from the other three."""
    play, actors = _numbered(matches.frame("clip_play"), "actor", "player_id", "is_home")
    play, kinds = _numbered(play, "kind", "action")
    tenths = (10 * pl.col("seconds")).round().cast(pl.Int32)
    return {
        "play": play.select(
            _MATCH,
            "actor",
            "kind",
            tenths_later=tenths - tenths.shift(fill_value=0).over(_MATCH),
            xt_thousandths=(1000 * pl.col("xt")).round().fill_null(0).cast(pl.Int32),
        ),
        "actors": actors,
        "kinds": kinds,
        "periods": play.group_by(_MATCH, "period", maintain_order=True).agg(pl.first("action_no")),
    }
