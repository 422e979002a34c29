"""A player's age and role."""

import polars as pl

from xt_assets.stages.threat.moves import IS_MOVE
from xt_resources.tables.matches import PITCH_WIDTH

SPELL = ["team_id", "player_id"]
# A wide player's moves begin on average more than this many metres from the pitch's long axis.
WIDE_ATTACKER = 19.0
WIDE_DEFENDER = 20.0
# A winger who cuts inside is narrower, but has half of them this far out on one side. A striker drifts to both.
ONE_SIDED = 15.0


def ages(appearances: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """At each player's last match. A listed age dates from when the match was saved, so it is never too low."""

    def as_number(column: str) -> pl.Expr:
        day = pl.col(column).dt
        return 10_000 * day.year() + 100 * day.month().cast(pl.Int32) + day.day()

    exact = (as_number("kickoff") - as_number("birth_date")) // 10_000
    return (
        appearances.join(matches.select("match_id", "kickoff"), on="match_id")
        .with_columns(age=pl.coalesce(exact, "listed_age"), is_age_exact=exact.is_not_null())
        .drop_nulls("age")
        .sort("kickoff", "match_id")
        .unique(SPELL, keep="last")
        .select(*SPELL, "age", "is_age_exact")
    )


def roles(players: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """From `position` and `side`. Where line-ups give no side, from where the player has the ball."""
    to_left = pl.col("start_y") - PITCH_WIDTH / 2
    position, side = pl.col("position"), pl.col("side")
    unplaced = pl.col("player_id").is_in(players.filter(side.is_null())["player_id"].implode())
    moves = actions.filter(unplaced).filter(IS_MOVE, "is_open_play")
    places = moves.group_by(SPELL).agg(width=to_left.abs().mean(), to_left=to_left.median())
    acts_wide = (
        pl.when(position == "defender")
        .then(pl.col("width") > WIDE_DEFENDER)
        .otherwise((pl.col("width") > WIDE_ATTACKER) | (pl.col("to_left").abs() > ONE_SIDED))
    )
    acts_on = (
        pl.when((position == "goalkeeper") | ~acts_wide)
        .then(pl.lit("centre"))
        .when(pl.col("to_left") > 0)
        .then(pl.lit("left"))
        .when(pl.col("to_left") <= 0)
        .then(pl.lit("right"))
    )
    is_wide = pl.col("role_side").is_in(["left", "right"])
    role = (
        pl.when(position == "defender")
        .then(pl.when(is_wide).then(pl.lit("full-back")).otherwise(pl.lit("centre-back")))
        .when(position == "attacking midfielder or winger")
        .then(pl.when(is_wide).then(pl.lit("winger")).otherwise(pl.lit("attacking midfielder")))
        .when(side.is_null(), is_wide, position.is_in(["midfielder", "forward"]))
        .then(pl.lit("winger"))
        .otherwise(position)
    )
    return (
        players.join(places, on=SPELL, how="left")
        .with_columns(role_side=pl.coalesce(side, acts_on))
        .select(*SPELL, "role_side", role=role)
    )
