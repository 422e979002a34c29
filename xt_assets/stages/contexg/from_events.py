"""Match features from the home's own events."""

import polars as pl

from xt_assets.stages.contexg.features import TEAM_MATCH, assemble, by_team
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

EVENT_COLUMNS = ("match_id", "team_id", "type", "success", "start_x", "end_x", "end_y", "is_cross", "restart")
ACTION_COLUMNS = (
    "match_id",
    "action_no",
    "team_id",
    "match_second",
    "type",
    "success",
    "situation",
    "shot_result",
)

DEEP_METRES = 20  # From the middle of the goal. Understat says 20 yards, but its counts match this.
PRESSING_ZONE = 0.6 * PITCH_LENGTH  # From the goal line of the team with the ball.
DEFENSIVE_ACTIONS = ("tackle", "interception", "challenge", "foul")

_SITUATIONS = {
    "corner": "set_piece",
    "set_piece": "set_piece",
    "direct_free_kick": "set_piece",
    "penalty": "penalty",
}
_RESULTS = {"saved": "saved", "blocked": "blocked"}


def deep_and_ppda(events: pl.DataFrame) -> pl.DataFrame:
    """Both count only completed passes of a live ball, which is what matches Understat's figures."""
    is_pass = (pl.col("type") == "pass") & pl.col("success") & pl.col("restart").is_null()
    to_goal = ((PITCH_LENGTH - pl.col("end_x")) ** 2 + (PITCH_WIDTH / 2 - pl.col("end_y")) ** 2).sqrt()
    is_deep = is_pass & ~pl.col("is_cross") & (to_goal <= DEEP_METRES)
    is_press = pl.col("type").is_in(DEFENSIVE_ACTIONS) & (pl.col("start_x") >= PITCH_LENGTH - PRESSING_ZONE)
    counts = (
        events.lazy()
        .drop_nulls("team_id")
        .select(
            *TEAM_MATCH, deep=is_deep, passes=is_pass & (pl.col("start_x") <= PRESSING_ZONE), presses=is_press
        )
        .group_by(TEAM_MATCH)
        .sum()
        .collect()
    )
    allowed = pl.col("passes").sum().over("match_id") - pl.col("passes")
    return counts.select(*TEAM_MATCH, "deep", ppda=allowed / pl.col("presses").clip(1))


def event_features(
    source: str,
    matches: pl.DataFrame,
    events: pl.DataFrame,
    actions: pl.DataFrame,
    shot_values: pl.DataFrame,
    appearances: pl.DataFrame,
) -> pl.DataFrame:
    """A match is left out if any of its shots has no xG."""
    attempts = actions.filter(pl.col("type").is_in(["shot", "own_goal"]))
    shots = (
        attempts.filter(type="shot")
        .join(shot_values, on=["match_id", "action_no"], how="left", maintain_order="left")
        .with_columns(
            situation=pl.col("situation").replace_strict(_SITUATIONS, default="open_play"),
            result=pl.when("success")
            .then(pl.lit("goal"))
            .otherwise(pl.col("shot_result").replace_strict(_RESULTS, default="off_target")),
        )
    )
    goals = attempts.filter(pl.col("success") | (pl.col("type") == "own_goal")).select(
        *TEAM_MATCH,
        minute=pl.col("match_second") / 60,
        goals=pl.when(type="shot").then(1).otherwise(-1),
        players=0,
    )
    dismissals = appearances.filter("sent_off").select(
        *TEAM_MATCH, minute=pl.col("off_second") / 60, goals=0, players=-1
    )
    valued = matches.join(shots.filter(pl.col("xg").is_null()), on="match_id", how="anti")
    teams = by_team(valued, "goals").join(deep_and_ppda(events), on=TEAM_MATCH, how="left")
    features = assemble(
        teams.with_columns(source=pl.lit(source), has_shots=True, xg=0.0),
        shots,
        pl.concat([goals, dismissals]),
    )
    return features.with_columns(xg=pl.col("shot_xg").list.sum())


def event_fixtures(source: str, fixtures: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Those still to be played whose teams are known."""
    to_come = fixtures.filter(~pl.col("is_played")).join(matches, on="match_id", how="anti")
    known = to_come.drop_nulls(["home_team_id", "home_team", "away_team_id", "away_team"])
    return known.with_columns(source=pl.lit(source))
