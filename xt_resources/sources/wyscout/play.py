"""Wyscout's kinds of event, and what came before and after each, which its meaning depends on."""

import polars as pl

from xt_resources.frames import in_order
from xt_resources.sources.wyscout.duels import IS_DUEL, with_duels_mended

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
HIGH_BALLS = (
    "cross",
    "corner",
    "free kick cross",
    "free kick",
    "throw-in",
    "high pass",
    "launch",
    "head pass",
)

# From one event's `place` to the next, leaving room for those that are added.
ROOM = 8
LONGEST_SET_UP = 30  # Seconds from a pass to the shot that it sets up.
GROUND_GAINED = 5  # Metres nearer to goal, for a dribble into space to have beaten its opponent.

code, team, player = pl.col("code"), pl.col("team_id"), pl.col("player_id")
IS_RESTART = code.is_between(30, 36)
# Someone plays the ball, which tells whose it is. A duel names both sides, so it does not.
IS_PLAY = IS_RESTART | (code >= 70)


def _neighbour(where: pl.Expr, step: int) -> pl.Expr:
    """The row of the nearest such event in the period, before (1) or after (-1) this one."""
    rows = pl.when(where).then("place")
    row = (rows.forward_fill() if step == 1 else rows.backward_fill()).shift(step)
    return pl.when(pl.col("spell").gather(row) == pl.col("spell")).then(row)


def _is_other_half(step: int) -> pl.Expr:
    """The row that far back is the same duel, seen from the other side."""
    x, y = pl.col("x"), pl.col("y")
    return (team.shift(step) != team) & (x.shift(step) + x == 100) & (y.shift(step) + y == 100)


def _set_up_by(tagged: str, used_up: str) -> pl.Expr:
    """The team-mate in the row `tagged`, unless that is long ago or led to the shot in the row `used_up`."""
    row, seconds = pl.col(tagged), pl.col("seconds")
    return pl.when(
        team.gather(row) == team,
        seconds - seconds.gather(row) <= LONGEST_SET_UP,
        (row >= pl.col(used_up)).fill_null(True),
    ).then(player.gather(row))


def _jumps_on(step: int) -> pl.Expr:
    """This player is in the row that far ahead, and cannot have run there from the end of this move."""
    along, across = (pl.col(axis).shift(-step) - pl.col(f"to_{axis}") for axis in "xy")
    metres = ((1.05 * along) ** 2 + (0.68 * across) ** 2).sqrt()
    seconds = pl.col("seconds").shift(-step) - pl.col("seconds").shift(-1)
    return (player.shift(-step) == player) & IS_DUEL.shift(-step) & (metres > (9 * (seconds + 1)).clip(20))


def with_surroundings(events: pl.DataFrame) -> pl.DataFrame:
    """Adds `kind`, `place` in the order of play, and facts about the neighbouring events of the period."""
    seconds, last, following, restart = map(pl.col, ("seconds", "last_play", "next_play", "restart_row"))
    had_ball, play_goes_on = team.gather(last) == team, ~code.gather(following).is_between(30, 36)
    to_goal = ((1.05 * (100 - pl.col("x"))) ** 2 + (0.68 * (50 - pl.col("y"))) ** 2).sqrt()
    facts = {
        "had_ball": had_ball,
        "was_passed_to": had_ball & pl.col("is_accurate").gather(last),
        "played_last": player.gather(last) == player,
        "follows_block": pl.col("is_blocked").shift() & (team.shift() != team),
        "follows_high_ball": ~had_ball & pl.col("kind").gather(last).is_in(HIGH_BALLS),
        "keeps_ball": team.gather(following) == team,
        "plays_next": (player.gather(following) == player) & play_goes_on,
        "gains_ground": to_goal - to_goal.gather(following) >= GROUND_GAINED,
        "play_goes_on": play_goes_on,
        "precedes_offside": (code.gather("after_duels") == 60) & (team.gather("after_duels") == team),
        "precedes_duel": IS_DUEL.shift(-1),
        "runs_on": player.shift(-1).eq_missing(player) | (IS_DUEL.shift(-1) & (player.shift(-2) == player)),
        "jumps_on": _jumps_on(2) | _jumps_on(3),
        "took_last_restart": team.gather(restart) == team,
    }
    defender_first = (code == 12) & (code.shift(-1) == 11) & _is_other_half(-1)
    defender_first &= ~((code.shift() == 11) & _is_other_half(1)) & (seconds.shift(-1) >= seconds)
    opponent_in_duel = pl.coalesce(
        pl.when(IS_DUEL.shift(step) & IS_DUEL.shift() & (team.shift(step) != team)).then(player.shift(step))
        for step in (1, 2)
    )
    return (
        with_duels_mended(in_order(events.with_row_index(), "match_id", "period", "seconds", "index"))
        .drop("index")
        .with_row_index("place")
        .with_columns(
            spell=pl.col("match_id") * 8 + pl.col("period"),
            kind=code.replace_strict(KINDS, default=None, return_dtype=pl.Enum(KINDS.values())),
        )
        .with_columns(
            last_play=_neighbour(IS_PLAY, 1),
            next_play=_neighbour(IS_PLAY, -1),
            after_duels=_neighbour(~IS_DUEL, -1),
            restart_row=_neighbour(IS_RESTART, 1),
            assist_row=_neighbour(pl.col("is_assist"), 1),
            key_pass_row=_neighbour(pl.col("is_key_pass"), 1),
            goal_row=_neighbour(pl.col("is_goal") & ~code.is_in([90, 91]), 1),
            shot_row=_neighbour(code.is_in([33, 35, 100]), 1),
        )
        .with_columns(
            *(fact.fill_null(False).alias(name) for name, fact in facts.items()),
            last_assister_id=_set_up_by("assist_row", "goal_row"),
            last_key_passer_id=_set_up_by("key_pass_row", "shot_row"),
            until_next=seconds.shift(-1) - seconds,
            last_restart=pl.col("kind").gather(restart),
            since_restart=seconds - seconds.gather(restart),
            fouled_player_id=pl.when((code == 20) & (seconds - seconds.shift() < 5)).then(opponent_in_duel),
            # The player on the ball comes before the defender, whichever was recorded first.
            place=ROOM * pl.col("place").cast(pl.Int64) + (ROOM + 2) * defender_first.fill_null(False),
            seconds=pl.when(defender_first).then(seconds.shift(-1)).otherwise(seconds),
        )
    )
