"""The circles and arrows of a passing network. `network.js` repeats these rules for any phase of a match."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from xt_assets.questions.words import surnames

BUSIEST_LINKS, BEST_LINKS = 24, 8
HOW_TO_READ = (
    "Players stand at the median of where they passed and received. Size is passes made, and the figure is their "
    "pass xT, which leaves out carries and take-ons. Only the main links are drawn: wider is more passes."
)
_NETWORK = ("occasion", "team_id")
# A match's figures need two decimals, and those of this many matches only one.
_MANY_MATCHES = 10


def _share_of_most(column: str) -> pl.Expr:
    return pl.col(column) / pl.col(column).max().over(_NETWORK).clip(lower_bound=0.001)


def circles(players: pl.DataFrame, matches: int = 1, squad: Sequence[Mapping[str, Any]] = ()) -> pl.DataFrame:
    """Give each of a network's players a `surname`, a `label`, a `shirt_number` and an area as a `size` of at most 1.

    `squad` is all who played for the team in the match, so that a player has one name in every phase.
    """
    everyone = {each["player_id"]: each for each in squad or players.to_dicts()}
    short = dict(
        zip(everyone, surnames([each["player"] or "Unknown" for each in everyone.values()]), strict=True)
    )
    names = [short[each] for each in players["player_id"]]
    shirts = [everyone[each].get("shirt_number") for each in players["player_id"]]
    places = 2 if matches < _MANY_MATCHES else 1
    labels = [f"{name} {xt:.{places}f}" for name, xt in zip(names, players["xt"], strict=True)]
    return players.with_columns(
        surname=pl.Series(names, dtype=pl.String),
        shirt_number=pl.Series(shirts, dtype=pl.Int32),
        label=pl.Series(labels, dtype=pl.String),
        size=(1 + 2 * _share_of_most("passes")) / 3,
    )


def arrows(links: pl.DataFrame) -> pl.DataFrame:
    """Choose the main rows of `network_links`. Each has a `width` for its passes and a `strength` for its xT, up to 1.

    The busiest links are often the safest, so the most threatening join them, and so does each player's favourite.
    """
    is_main = (
        (pl.int_range(pl.len()) < BUSIEST_LINKS)
        | (pl.col("xt").rank("ordinal", descending=True) <= BEST_LINKS)
        | pl.col("player_id").is_first_distinct()
    )
    main = links.filter(is_main.over(_NETWORK)).sort(*_NETWORK, "xt", maintain_order=True)
    return main.with_columns(width=_share_of_most("passes"), strength=_share_of_most("xt"))
