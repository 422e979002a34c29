"""Whether a rating says the same in alternate matches, and whether it foretells goals."""

import numpy as np
import polars as pl

from xt_assets.stages.totals import sides

FEWEST_MINUTES = 450
FEWEST_MATCHES = 4
RESAMPLES = 400

Score = tuple[str, float, float, float, int]  # The metric, its value, its interval and what it rests on.


def halves(matches: pl.DataFrame) -> pl.DataFrame:
    """Puts each team's matches of a season alternately in half 0 and half 1, with the team's goals."""
    played = sides(matches).join(matches.drop("minutes"), on="match_id").sort("kickoff", "match_id")
    return played.select(
        *("league", "season", "match_id", "team_id"),
        half=pl.int_range(pl.len()).over("league", "season", "team_id") % 2,
        goals=pl.when("is_home").then("home_goals").otherwise("away_goals"),
    )


def _correlation(metric: str, *pairs: tuple[pl.Series, pl.Series]) -> list[Score]:
    """The mean correlation of the pairs, with an interval from resampling their rows."""
    rows = len(pairs[0][0])
    if rows < 8:
        return []
    drawn = np.vstack([np.arange(rows), np.random.default_rng(0).integers(rows, size=(RESAMPLES, rows))])
    values = np.zeros(len(drawn))
    for pair in pairs:
        a, b = (values_of.to_numpy()[drawn] for values_of in pair)
        a, b = a - a.mean(axis=1, keepdims=True), b - b.mean(axis=1, keepdims=True)
        with np.errstate(invalid="ignore"):
            values += (a * b).sum(axis=1) / np.sqrt((a**2).sum(axis=1) * (b**2).sum(axis=1)) / len(pairs)
    if np.isnan(values[0]):
        return []
    low, high = np.nanquantile(values, [0.05, 0.95])
    return [(metric, values[0], low, high, rows)]


def _paired(by_half: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    return by_half.filter(half=0).join(by_half.filter(half=1), on=key, suffix="_other").sort(key)


def split_half(tallies: pl.DataFrame, appearances: pl.DataFrame, halves: pl.DataFrame) -> list[Score]:
    """`tallies` has an `amount` and a count of `actions` for players in matches."""
    key = ["league", "season", "team_id", "player_id"]
    by_match = tallies.group_by("match_id", "player_id").agg(pl.col("amount", "actions").sum())
    players = _paired(
        appearances.join(by_match, on=["match_id", "player_id"], how="left")
        .join(halves, on=["match_id", "team_id"])
        .group_by(*key, "half")
        .agg(pl.col("amount", "actions", "minutes").sum(), pl.col("position").mode().min())
        .filter(pl.col("minutes") >= FEWEST_MINUTES, pl.col("actions") > 0)
        .with_columns(
            rate=pl.col("amount") / pl.col("minutes"), per_action=pl.col("amount") / pl.col("actions")
        ),
        key,
    )
    rates = pl.col("rate", "rate_other")
    within = players.select(rates - rates.mean().over("position"))
    return [
        *_correlation("split_half", (players["rate"], players["rate_other"])),
        *_correlation("split_half_within_position", (within["rate"], within["rate_other"])),
        *_correlation("split_half_per_action", (players["per_action"], players["per_action_other"])),
    ]


def foretells_goals(tallies: pl.DataFrame, halves: pl.DataFrame) -> list[Score]:
    """How a team's `amount` in half its matches goes with its goals in the other half."""
    key = ["league", "season", "team_id"]
    teams = _paired(
        halves.join(
            tallies.group_by("match_id", "team_id").agg(pl.col("amount").sum()), on=["match_id", "team_id"]
        )
        .group_by(*key, "half")
        .agg(pl.col("amount", "goals").mean(), matches=pl.len())
        .filter(pl.col("matches") >= FEWEST_MATCHES),
        key,
    )
    return _correlation(
        "other_half_goals", (teams["amount"], teams["goals_other"]), (teams["amount_other"], teams["goals"])
    )
