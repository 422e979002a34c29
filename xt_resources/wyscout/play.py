"""Wyscout's kinds of event, and what came before and after each, which its meaning depends on."""

import polars as pl

KINDS = {
    10: "air duel",
    11: "attacking duel",
    12: "defending duel",
    13: "loose ball duel",
    20: "foul",
    21: "handball",
    22: "late card",
    23: "foul off the ball",
    24: "protest",
    25: "simulation",
    26: "time-wasting",
    27: "violent foul",
    30: "corner",
    31: "free kick",
    32: "free kick cross",
    33: "free kick shot",
    34: "goal kick",
    35: "penalty",
    36: "throw-in",
    40: "keeper off the line",
    50: "ball out",
    51: "whistle",
    60: "offside",
    70: "acceleration",
    71: "clearance",
    72: "touch",
    80: "cross",
    81: "hand pass",
    82: "head pass",
    83: "high pass",
    84: "launch",
    85: "simple pass",
    86: "smart pass",
    90: "reflex save",
    91: "save",
    100: "shot",
}

code, team, player = pl.col("code"), pl.col("team_id"), pl.col("player_id")
IS_DUEL = code.is_between(10, 13)
IS_RESTART = code.is_between(30, 36)
# Someone plays the ball, which tells whose it is. A duel names both sides, so it does not.
IS_PLAY = IS_RESTART | (code >= 70)


def _last(value: pl.Expr, where: pl.Expr) -> pl.Expr:
    return pl.when(where).then(value).forward_fill().shift()


def _next(value: pl.Expr, where: pl.Expr) -> pl.Expr:
    return pl.when(where).then(value).backward_fill().shift(-1)


def with_surroundings(events: pl.DataFrame) -> pl.DataFrame:
    """Adds `kind`, `place` in the order of play, and facts about the neighbouring events of the period."""
    spell, seconds, place = pl.col("spell"), pl.col("seconds"), pl.col("place")

    def before(value: pl.Expr, where: pl.Expr = IS_PLAY) -> pl.Expr:
        return pl.when(_last(spell, where) == spell).then(_last(value, where))

    def after(value: pl.Expr, where: pl.Expr = IS_PLAY) -> pl.Expr:
        return pl.when(_next(spell, where) == spell).then(_next(value, where))

    def is_other_half(step: int) -> pl.Expr:
        """The row that far back is the same duel, seen from the other side."""
        return (
            (team.shift(step) != team)
            & (pl.col("x").shift(step) + pl.col("x") == 100)
            & (pl.col("y").shift(step) + pl.col("y") == 100)
        )

    kind = pl.Enum(KINDS.values())
    defender_first = (code == 12) & (code.shift(-1) == 11) & is_other_half(-1)
    defender_first &= ~((code.shift() == 11) & is_other_half(1))
    fouled = pl.coalesce(
        pl.when(IS_DUEL.shift(step) & IS_DUEL.shift() & (team.shift(step) != team)).then(player.shift(step))
        for step in (1, 2)
    )
    facts = {
        "had_ball": before(team) == team,
        "was_passed_to": before(pl.col("is_accurate")) & (before(team) == team),
        "played_last": before(player.fill_null(0)) == player,
        "follows_block": pl.col("is_blocked").shift() & (team.shift() != team),
        "keeps_ball": after(team) == team,
        "plays_next": (after(player.fill_null(0)) == player) & ~after(IS_RESTART),
        "play_goes_on": ~after(IS_RESTART),
        "precedes_offside": (after(code, ~IS_DUEL) == 60) & (after(team, ~IS_DUEL) == team),
        "took_last_restart": before(team, IS_RESTART) == team,
    }
    return (
        events.lazy()
        .sort("match_id", "period", "seconds", maintain_order=True)
        .with_row_index("place")
        .with_columns(spell=pl.col("match_id") * 8 + pl.col("period"))
        .with_columns(
            *(fact.fill_null(False).alias(name) for name, fact in facts.items()),
            kind=code.replace_strict(KINDS, default=None, return_dtype=kind),
            last_restart=before(code, IS_RESTART).replace_strict(KINDS, default=None, return_dtype=kind),
            since_restart=seconds - before(seconds, IS_RESTART),
            fouled_player_id=pl.when((code == 20) & (seconds - seconds.shift() < 5)).then(fouled),
            # The player on the ball comes before the defender, whichever was recorded first.
            place=4 * place + 6 * defender_first.fill_null(False),
        )
        .collect()
    )
