"""Rolling totals up by match, by season and per 90 minutes."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl


class Groups:
    """The rows that are alike in some columns, for adding up in a fixed order.

    Polars adds floats in no fixed order, so its sums can vary in the last digit from run to run.
    """

    def __init__(self, keys: pl.DataFrame) -> None:
        first = keys.with_row_index().select(pl.col("index").first().over(keys.columns))["index"].to_numpy()
        is_first = first == np.arange(keys.height)
        self._keys, self._group = keys.filter(is_first), (is_first.cumsum() - 1)[first]

    def add_up(self, amounts: pl.DataFrame) -> pl.DataFrame:
        """A row for each group, in the order of their first rows. A missing amount counts as nought."""
        sums = {
            each.name: np.bincount(self._group, each.to_numpy()).astype(
                float if each.dtype.is_float() else int
            )
            for each in amounts.select(pl.all().fill_null(0))
        }
        return self._keys.hstack(pl.DataFrame(sums))


def added_up(rows: pl.DataFrame, by: Sequence[str], amounts: Sequence[str]) -> pl.DataFrame:
    return Groups(rows[list(by)]).add_up(rows[list(amounts)])


def _per90(totals: Sequence[str]) -> list[pl.Expr]:
    minutes = pl.col("minutes")
    return [pl.when(minutes > 0).then(90 * pl.col(name) / minutes).alias(f"{name}_per90") for name in totals]


def _roll_up(
    played: pl.DataFrame, tallies: pl.DataFrame, who: str, season_key: Sequence[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    totals = [name for name in tallies.columns if name not in ("match_id", "team_id", "player_id")]
    sums = added_up(tallies, ["match_id", who], totals)
    by_match = (
        played.join(sums.cast({"match_id": pl.Int64, who: pl.Int64}), on=["match_id", who], how="left")
        .with_columns(pl.col(totals).fill_null(0))
        .sort("match_id", who)
    )
    by_season = added_up(by_match.with_columns(matches=1), season_key, ["minutes", *totals, "matches"])
    return by_match.with_columns(_per90(totals)), by_season.with_columns(_per90(totals))


def player_totals(appearances: pl.DataFrame, tallies: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """By match and by season, with a row for every appearance.

    `tallies` has `match_id`, `player_id` and a column for each total, in any number of rows for a player.
    """
    played = appearances.select("match_id", "team_id", "player_id", "position", "minutes")
    return _roll_up(played, tallies, "player_id", ["team_id", "player_id"])


def sides(matches: pl.DataFrame) -> pl.DataFrame:
    """A row for each team in each match."""
    return pl.concat(
        matches.select(
            "match_id",
            "minutes",
            team_id=f"{own}_team_id",
            opponent_id=f"{other}_team_id",
            is_home=pl.lit(own == "home"),
        )
        for own, other in (("home", "away"), ("away", "home"))
    )


def team_totals(matches: pl.DataFrame, tallies: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """As `player_totals`, for tallies with `match_id` and `team_id`."""
    return _roll_up(sides(matches), tallies, "team_id", ["team_id"])


def only_where_recorded(
    by_match: pl.DataFrame, by_season: pl.DataFrame, recorded: Mapping[str, pl.Series]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Make each of these totals unknown outside its matches, and take a season's rate over their minutes alone."""
    key = [name for name in ("team_id", "player_id") if name in by_season.columns]
    for name, match_ids in recorded.items():
        is_recorded, both = pl.col("match_id").is_in(match_ids.implode()), (name, f"{name}_per90")
        by_match = by_match.with_columns(pl.when(is_recorded).then(pl.col(both)))
        sums = added_up(by_match.filter(is_recorded), key, ["minutes", name]).with_columns(_per90([name]))
        by_season = by_season.drop(both).join(sums.drop("minutes"), on=key, how="left", maintain_order="left")
    return by_match, by_season


def emptied(table: pl.DataFrame, totals: Sequence[str]) -> pl.DataFrame:
    """What the provider does not record is unknown, not nought."""
    columns = [column for name in totals for column in (name, f"{name}_per90") if column in table.columns]
    return table.with_columns(pl.lit(None, pl.Float64).alias(column) for column in columns)
