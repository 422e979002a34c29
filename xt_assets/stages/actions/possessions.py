"""Who has the ball, and whether it is in open play. Each function takes actions in match order."""

import polars as pl

from xt_assets.stages.ingest.pitch import is_too_fast, metres, point
from xt_resources.goals import IS_GOAL
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

CONTROL = ("pass", "carry", "take_on", "shot", "recovery", "claim", "dispossessed")
# How long after a delivery the play still belongs to the set piece.
SET_PIECE_SECONDS = 10.0

TYPE, TEAM, SUCCESS = pl.col("type"), pl.col("team_id"), pl.col("success")
IS_RESTART = pl.col("restart").is_not_null()


def changed(*columns: str) -> pl.Expr:
    return pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in columns)


def with_possessions(actions: pl.DataFrame) -> pl.DataFrame:
    """A possession is one team's unbroken control, until the opponent plays the ball or play stops.

    A deflection, a block or a save does not end it. Possessions that follow one another with no stoppage
    and no control by the opponent, as when a clearance drops to the attackers, share an `attack_no`.
    """
    # A lone failed pass, such as a header hacked back, wins no control.
    hacked = (TYPE == "pass") & ~SUCCESS & ~IS_RESTART & changed("team_id")
    fumbled = TYPE.is_in(["claim", "recovery"]) & ~SUCCESS
    # A provider may miss the kick-off, and a goal ends the possession all the same.
    follows_goal = pl.when("in_control").then(IS_GOAL).when(IS_GOAL).then(True).forward_fill().shift()
    actions = actions.with_columns(in_control=TYPE.is_in(CONTROL) & ~hacked & ~fumbled).with_columns(
        begins_play=IS_RESTART
        | changed("match_id", "period")
        | (pl.col("in_control") & follows_goal).fill_null(False)
    )
    keeps_ball = pl.col("in_control") | (TYPE == "foul_won")
    next_in_control = pl.when("begins_play").then(-1).when(keeps_ball).then(TEAM).backward_fill()
    wins_ball = TYPE.is_in(["interception", "tackle"]) & SUCCESS & (next_in_control == TEAM)
    played_away = (pl.col("owner") != TEAM) & (
        TYPE.is_in(["clearance", "interception", "pass"]) | ((TYPE == "tackle") & SUCCESS)
    )
    is_loose = pl.when("has_ball").then(False).when(played_away).then(True).forward_fill()
    new_attack = pl.col("begins_play") | changed("owner")
    return (
        actions.with_columns(has_ball=pl.col("in_control") | pl.col("begins_play") | wins_ball)
        .with_columns(owner=pl.when("has_ball").then(TEAM).forward_fill())
        .with_columns(
            in_possession=pl.col("owner") == TEAM,
            attack_no=new_attack,
            possession_no=new_attack | (pl.col("has_ball") & is_loose.shift()),
        )
        .with_columns(pl.col("attack_no", "possession_no").cum_sum().over("match_id").cast(pl.Int32))
        .drop("in_control", "begins_play", "has_ball", "owner")
    )


def with_open_play(actions: pl.DataFrame) -> pl.DataFrame:
    """Also names the situation of a shot whose provider does not."""
    restart = pl.col("restart")
    into_box = (pl.col("end_x") > PITCH_LENGTH - 18) & ((pl.col("end_y") - PITCH_WIDTH / 2).abs() < 21)
    delivery = (
        pl.when(restart == "corner")
        .then(pl.lit("corner"))
        .when(IS_RESTART & (into_box | pl.col("is_cross") | (TYPE == "shot")))
        .then(pl.lit("set_piece"))
        .otherwise(pl.lit("open_play"))
    )
    begins = changed("match_id", "attack_no")
    since = pl.col("seconds") - pl.when(begins).then("seconds").forward_fill()
    phase = pl.when(since <= SET_PIECE_SECONDS).then(pl.when(begins).then(delivery).forward_fill())
    situation = (
        pl.when(restart == "penalty")
        .then(restart)
        .when(restart == "free_kick")
        .then(pl.lit("direct_free_kick"))
        .otherwise("phase")
    )
    return (
        actions.with_columns(phase=phase.otherwise(pl.lit("open_play")))
        .with_columns(
            is_open_play=~IS_RESTART & (pl.col("phase") == "open_play"),
            situation=pl.when(TYPE == "shot").then(pl.coalesce("situation", situation)),
        )
        .drop("phase")
    )


def _contested_passes(events: pl.DataFrame) -> pl.DataFrame:
    """The team-mate who fought for each pass as it arrived. A duel has a row for each side, in either order."""
    is_duel, player = TYPE.is_in(["aerial", "duel"]), pl.col("player_id")
    contestants = (
        pl.when(
            is_duel.shift(-1),
            is_duel.shift(-ahead),
            TEAM.shift(-ahead) == TEAM,
            pl.col("match_id").shift(-ahead) == pl.col("match_id"),
            player.shift(-ahead).ne_missing(player),
        ).then(player.shift(-ahead))
        for ahead in (1, 2)
    )
    passes = events.select("match_id", "event_no", "type", contestant=pl.coalesce(contestants))
    return passes.filter(type="pass").drop_nulls()


def with_receivers(actions: pl.DataFrame, events: pl.DataFrame | None = None) -> pl.DataFrame:
    """A pass goes to the team-mate next on the ball, and a take-on runs to where its player next acts.

    A pass into a duel, which only `events` show, goes to the team-mate in it, whoever has the second ball.
    """
    row = pl.int_range(pl.len())
    ahead = pl.when(pl.col("in_possession")).then(row).shift(-1).backward_fill()

    def then(column: str) -> pl.Expr:
        return pl.col(column).gather(pl.col("ahead"))

    follows = pl.all_horizontal(then(name) == pl.col(name) for name in ("match_id", "attack_no", "team_id"))
    same_player = then("player_id") == pl.col("player_id")
    run = metres(point("start"), (then("start_x"), then("start_y")))
    is_possible = ~is_too_fast(run, then("seconds") - pl.col("seconds"))
    runs_on = (TYPE == "take_on") & SUCCESS & pl.col("follows") & same_player & is_possible
    plays_away = TYPE.is_in(["pass", "clearance"]) | ((TYPE == "interception") & SUCCESS)
    cut_out = plays_away.shift(-1) & (TEAM.shift(-1) != TEAM)
    next_on_ball = pl.when("follows", ~same_player.fill_null(False), ~cut_out).then(then("player_id"))
    if events is None:
        actions = actions.with_columns(contestant=None)
    else:
        key = ["match_id", "event_no", "type"]
        actions = actions.join(_contested_passes(events), on=key, how="left", maintain_order="left")
    return (
        actions.with_columns(ahead=ahead)
        .with_columns(follows=follows)
        .with_columns(
            receiver_id=pl.when((TYPE == "pass") & SUCCESS).then(pl.coalesce("contestant", next_on_ball)),
            end_x=pl.when(runs_on).then(then("start_x")).otherwise("end_x"),
            end_y=pl.when(runs_on).then(then("start_y")).otherwise("end_y"),
        )
        .drop("ahead", "follows", "contestant")
    )
