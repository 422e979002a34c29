"""Asset checks on the neutral tables, and what the Dagster UI shows of them."""

import polars as pl

from xt_assets.stages.markdown import markdown_table
from xt_assets.stages.step import Inputs
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES, PITCH_LENGTH, REJECTED_MATCHES


def unique_keys(inputs: Inputs) -> list[str]:
    """No match, event or appearance is held twice."""
    tables = (MATCHES, EVENTS, APPEARANCES)
    return [
        f"{table.name} repeats a key"
        for table in tables
        if inputs.read(table, table.key).is_duplicated().any()
    ]


def goals_match_score(inputs: Inputs) -> list[str]:
    """The goals among a match's events add up to its score."""
    flagged = inputs.read(MATCHES).filter(pl.col("flag").str.contains("the score is"))
    return [f"match {match_id}: {flag}" for match_id, flag in flagged.select("match_id", "flag").rows()]


def direction_of_play(inputs: Inputs) -> list[str]:
    """Each team's shots in a match are, on average, in the half that it attacks."""
    shots = inputs.read(EVENTS, ["match_id", "team_id", "type", "start_x"]).filter(type="shot")
    backwards = shots.group_by("match_id", "team_id").agg(pl.col("start_x").mean(), shots=pl.len())
    backwards = backwards.filter(pl.col("start_x") < PITCH_LENGTH / 2, pl.col("shots") > 2)
    return [f"match {match_id}: a team shoots at its own end" for match_id in backwards["match_id"].sort()]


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


def describe_rejected(inputs: Inputs) -> dict[str, str | float]:
    rejected = inputs.read(REJECTED_MATCHES)
    if rejected.is_empty():
        return {"rejected_matches": 0}
    return {"rejected_matches": rejected.height, "reasons": markdown_table(rejected)}
