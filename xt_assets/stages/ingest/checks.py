"""Asset checks on the neutral tables, and what the Dagster UI shows of them."""

import polars as pl

from xt_assets.stages.ingest import flags
from xt_assets.stages.ingest.clock import periods, with_match_second
from xt_assets.stages.ingest.direction import HALF, facing_backwards
from xt_assets.stages.ingest.pitch import with_keepers
from xt_assets.stages.ingest.players import PLAYER, acting_off_the_pitch
from xt_assets.stages.ingest.stray_points import jumps
from xt_assets.stages.markdown import markdown_table
from xt_assets.stages.step import Inputs
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES, REJECTED_MATCHES

_WHO = (*HALF, "seconds", "player_id", "type")


def _findings(flagged: pl.DataFrame) -> list[str]:
    return [f"match {match_id}: {flag}" for match_id, flag in flagged.select("match_id", "flag").rows()]


def _by_half(inputs: Inputs, halves: pl.DataFrame, words: str, *values: str) -> list[str]:
    words = f"{{}} in the {{}}: {words}"
    return _findings(flags.in_words(halves, inputs.read(MATCHES), words, "team", flags.HALF_NAME, *values))


def goals_match_score(inputs: Inputs) -> list[str]:
    """The goals among a match's events add up to its score."""
    return _findings(inputs.read(MATCHES).filter(pl.col("flag").str.contains("the score is")))


def direction_of_play(inputs: Inputs) -> list[str]:
    """In each half a team shoots and crosses at one end, and clears and keeps goal at the other."""
    events = inputs.read(EVENTS, [*_WHO, "event_no", "start_x", "restart", "is_cross"])
    backwards = facing_backwards(with_keepers(events, inputs.read(APPEARANCES)))
    return _by_half(
        inputs, backwards, "{} shots, crosses, clearances or keeper's passes at the wrong end", "wrong"
    )


def possible_speeds(inputs: Inputs) -> list[str]:
    """In each half, few of a team's events need the ball to have moved faster than it can."""
    halves = jumps(inputs.read(EVENTS, [*_WHO, "start_x", "start_y"]))
    odd = halves.filter(pl.col("jumps") >= 10, pl.col("jumps") > 0.1 * pl.col("events"))
    return _by_half(inputs, odd, "the ball cannot have reached {} of its {} events", "jumps", "events")


def players_on_the_pitch(inputs: Inputs) -> list[str]:
    """Nobody plays on before coming on, after going off, or without being in the line-up."""
    events = inputs.read(EVENTS, _WHO)
    players = acting_off_the_pitch(with_match_second(events, periods(events)), inputs.read(APPEARANCES))
    return _findings(flags.off_the_pitch(players, inputs.read(MATCHES)))


def players_add_up_to_teams(inputs: Inputs) -> list[str]:
    """In each half, a team's passes and shots are those of players who have an appearance for it."""
    appeared = inputs.read(APPEARANCES, [*PLAYER, "team_id"]).with_columns(has_player=True)
    halves = (
        inputs.read(EVENTS, _WHO)
        .filter(pl.col("type").is_in(["pass", "shot"]))
        .join(appeared, on=[*PLAYER, "team_id"], how="left", maintain_order="left")
        .group_by(HALF, maintain_order=True)
        .agg(players=pl.count("has_player"), named=pl.count("player_id"), total=pl.len())
    )
    # A provider cannot always tell who played the ball.
    is_nameless = pl.col("total") - pl.col("named") > (0.1 * pl.col("total")).clip(2)
    odd = halves.filter(is_nameless | (pl.col("players") < pl.col("named")))
    return _by_half(inputs, odd, "its players have {} of its {} passes and shots", "players", "total")


def minutes_add_up(inputs: Inputs) -> list[str]:
    """A match has an ordinary length, and a team's minutes are eleven times that, less any dismissals."""
    teams = (
        inputs.read(APPEARANCES)
        .join(inputs.read(MATCHES).select("match_id", length="minutes"), on="match_id")
        .group_by("match_id", "team_id", "length")
        .agg(
            played=pl.col("minutes").sum(),
            missed=(pl.col("length") - pl.col("off_second") / 60).filter("sent_off").sum(),
        )
        .with_columns(players=(pl.col("played") + pl.col("missed")) / pl.col("length"))
    )
    # A side may finish with ten after an injury.
    odd = teams.filter(~pl.col("players").is_between(10.4, 11.02) | ~pl.col("length").is_between(88, 150))
    rows = odd.select("match_id", "players", "length").sort("match_id").rows()
    return [
        f"match {match_id}: {players:.2f} players for {length:.0f} minutes"
        for match_id, players, length in rows
    ]


GUARDS = (
    goals_match_score,
    direction_of_play,
    possible_speeds,
    players_on_the_pitch,
    players_add_up_to_teams,
    minutes_add_up,
)


def describe_rejected(inputs: Inputs) -> dict[str, str | float]:
    rejected = inputs.read(REJECTED_MATCHES)
    if rejected.is_empty():
        return {"rejected_matches": 0}
    return {"rejected_matches": rejected.height, "reasons": markdown_table(rejected)}
