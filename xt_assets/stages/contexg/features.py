"""The table of match features, whichever way it is filled."""

import polars as pl

from xt_resources.tables.contexg import CONTEXG_FEATURES, GAME_STATES, NUMBERS, SCORES, SIDES

TEAM_MATCH = ["match_id", "team_id"]


def by_team(matches: pl.DataFrame, *names: str) -> pl.DataFrame:
    """A row for each side, from columns such as `home_goals` and `away_goals`."""
    return pl.concat(
        matches.select(
            pl.exclude("^(home|away)_.*$"),
            *(pl.col(f"{side}_{name}").alias(name) for name in ("team_id", "team", *names)),
            is_home=side == "home",
        )
        for side in SIDES
    )


def in_pairs(features: pl.DataFrame) -> pl.DataFrame:
    """Each match's home row and then its away row."""
    return features.sort(
        pl.selectors.by_name("league", "season", require_all=False), "match_id", ~pl.col("is_home")
    )


def as_matches(features: pl.DataFrame) -> pl.DataFrame:
    """A row for each match of features that are `in_pairs`."""
    shared = pl.selectors.by_name(
        "league", "season", "source", "match_id", "kickoff", "flag", require_all=False
    )
    own = pl.col("team_id", "team", "goals", "xg")
    return features.select(
        shared.gather_every(2),
        *(own.gather_every(2, offset).name.prefix(f"{side}_") for offset, side in enumerate(SIDES)),
    )


def game_states(teams: pl.DataFrame, turns: pl.DataFrame) -> pl.DataFrame:
    """Each team's minutes in each game state.

    `teams` has each side's match, team and `minutes`. `turns` has a row for each goal and dismissal: its
    match, team and `minute`, and what it did for that team as `goals` and `players`, each 1, 0 or -1.
    """
    ours = pl.when(pl.col("team_id") == pl.col("by")).then(1).otherwise(-1)
    changes = teams.join(turns.rename({"team_id": "by"}), on="match_id").select(
        *TEAM_MATCH,
        "minutes",
        minute=pl.col("minute").clip(0, "minutes"),
        goals=ours * pl.col("goals"),
        players=ours * pl.col("players"),
    )
    kick_offs = teams.select(*TEAM_MATCH, "minutes", minute=0.0, goals=0, players=0)
    spells = (
        pl.concat([kick_offs, changes], how="vertical_relaxed")
        .sort(*TEAM_MATCH, "minute", maintain_order=True)
        .with_columns(
            pl.col("goals", "players").cum_sum().over(TEAM_MATCH).sign(),
            length=pl.col("minute").shift(-1).over(TEAM_MATCH).fill_null(pl.col("minutes"))
            - pl.col("minute"),
        )
    )
    score = pl.col("goals").replace_strict([1, 0, -1], SCORES)
    numbers = pl.col("players").replace_strict([0, 1, -1], list(NUMBERS))
    return (
        spells.with_columns(state=score + "_" + numbers)
        .group_by(TEAM_MATCH)
        .agg(
            pl.col("length").filter(pl.col("state") == state).sum().alias(f"minutes_{state}")
            for state in GAME_STATES
        )
    )


def assemble(teams: pl.DataFrame, shots: pl.DataFrame, turns: pl.DataFrame) -> pl.DataFrame:
    """Add shots and game states to `teams`. Both stay null where `has_shots` is false."""
    lists = shots.group_by(TEAM_MATCH).agg(pl.col("xg", "situation", "result").name.prefix("shot_"))
    states = game_states(teams.filter("has_shots").select(*TEAM_MATCH, "minutes"), turns)
    return (
        teams.join(lists, on=TEAM_MATCH, how="left")
        .join(states, on=TEAM_MATCH, how="left")
        .with_columns(
            pl.when("has_shots").then(pl.col("shot_xg", "shot_situation", "shot_result").fill_null([]))
        )
        .select(CONTEXG_FEATURES.names)
    )
