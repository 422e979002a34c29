"""Squaring the line-ups with the events."""

import polars as pl

from xt_resources.tables.matches import ACTION_TYPES

PLAYER = ["match_id", "player_id"]
# A team sheet's times can be a few minutes out, and a provider now and then names the wrong player for a touch.
LEEWAY_SECONDS = 120
FEWEST_ACTIONS = 3


def unlisted_substitutes(lineups: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Rows of `lineups` for those who come on although the list omits them, under a name from another match if any."""
    known = (
        lineups.sort("match_id").unique("player_id", keep="last").select("player_id", "player", "birth_date")
    )
    return (
        events.filter(type="substitution_on")
        .select("match_id", "team_id", "player_id")
        .drop_nulls()
        .unique(PLAYER, keep="first", maintain_order=True)
        .join(lineups, on=PLAYER, how="anti", maintain_order="left")
        .join(known, on="player_id", how="left", maintain_order="left")
        .with_columns(pl.col("player").fill_null(pl.format("Player {}", "player_id")), started=False)
    )


def with_bookings(appearances: pl.DataFrame, bookings: pl.DataFrame) -> pl.DataFrame:
    """Add `booked`. It is unknown in a league-season that has no yellow card at all."""
    booked = bookings.select(pl.col(PLAYER).cast(pl.Int64), booked=True).unique()
    marked = appearances.join(booked, on=PLAYER, how="left", maintain_order="left")
    return marked.with_columns(pl.col("booked").fill_null(False)) if booked.height else marked


def false_dismissals(events: pl.DataFrame) -> pl.DataFrame:
    """Red cards whose player plays on or is replaced later. `events` have a `match_second`.

    One that the provider does not vouch for, and so hands on without success, falls to a single later action.
    """
    kind, since = pl.col("type_later"), pl.col("match_second_later") - pl.col("match_second")
    actions = (kind.is_in(ACTION_TYPES) & (kind != "foul") & (since > LEEWAY_SECONDS)).sum()
    is_replaced = ((kind == "substitution_off") & (since > LEEWAY_SECONDS)).any()
    return (
        events.filter(type="dismissal")
        .join(events, on=PLAYER, suffix="_later")
        .group_by(*PLAYER, "team_id", "event_no", "success")
        .agg(actions=actions, is_replaced=is_replaced)
        .filter(
            pl.col("is_replaced")
            | (pl.col("actions") >= pl.when("success").then(FEWEST_ACTIONS).otherwise(1))
        )
        .sort("match_id", "event_no")
    )


def acting_off_the_pitch(events: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """Players with several `actions` in a half while not on for that team. `events` have a `match_second`."""
    is_on = pl.col("match_second").is_between(
        pl.col("on_second") - LEEWAY_SECONDS, pl.col("off_second") + LEEWAY_SECONDS
    )
    return (
        events.lazy()
        .filter(pl.col("type").is_in(ACTION_TYPES), pl.col("player_id").is_not_null())
        .join(appearances.lazy(), on=[*PLAYER, "team_id"], how="left")
        .filter(~is_on.fill_null(False))
        .group_by(*PLAYER, "team_id", "period")
        .agg(pl.col("player").first(), actions=pl.len())
        .filter(pl.col("actions") >= FEWEST_ACTIONS)
        .with_columns(pl.col("player").fill_null(pl.format("Player {}", "player_id")))
        .sort(*PLAYER, "period")
        .collect()
    )
