"""Goals prevented, saves, claims, punches and sweeps, for whoever was in goal and for teams."""

import polars as pl

from xt_assets.stages.keeping.keepers import MARK, in_goal, off_the_line, shots_faced
from xt_assets.stages.keeping.model import tells_saves_from_misses
from xt_assets.stages.totals import emptied, player_totals, team_totals
from xt_resources.ratings import meanings

_COUNTED = {"claims": "high_claim", "punches": "punch", "sweeps": "sweep"}


def keeper_ratings(
    actions: pl.DataFrame, post_shot_values: pl.DataFrame, matches: pl.DataFrame, appearances: pl.DataFrame
) -> list[pl.DataFrame]:
    """Players by match and by season, then teams. Those who were never in goal have no rows."""
    spells, goal = in_goal(actions, appearances), pl.col("goal").cast(pl.Float64)
    faced = (
        shots_faced(actions, spells)
        .join(post_shot_values, on=["match_id", "action_no"], how="left", maintain_order="left")
        .select(
            "match_id",
            "team_id",
            player_id="keeper_id",
            goals_prevented=pl.col("psxg") - goal,
            psxg_faced="psxg",
            goals_conceded=goal,
            saves=1 - goal,
        )
    )
    came_for = off_the_line(actions, spells)
    tallies = pl.concat(
        [
            faced,
            came_for.filter(pl.col("success") | (MARK != "high_claim")).select(
                "match_id",
                "team_id",
                "player_id",
                **{name: MARK.eq(mark).cast(pl.Float64) for name, mark in _COUNTED.items()},
            ),
        ],
        how="diagonal",
    )
    unknown = [name for name in ("claims", "punches") if _COUNTED[name] not in came_for["keeper_action"]]
    if not tells_saves_from_misses(actions):
        unknown += ["saves"]
    if post_shot_values.is_empty() or faced["psxg_faced"].has_nulls():
        unknown += ["goals_prevented", "psxg_faced"]
    kept_goal = appearances.join(
        spells, left_on=["match_id", "player_id"], right_on=["match_id", "keeper_id"], how="semi"
    )
    # An outfielder's rate is over all their minutes, as for every other rating.
    everyone = appearances.join(kept_goal, on=["team_id", "player_id"], how="semi", maintain_order="left")
    by_match, by_season = player_totals(
        everyone, tallies.select("match_id", "player_id", *meanings("keeping"))
    )
    by_match = by_match.join(kept_goal, on=["match_id", "player_id"], how="semi", maintain_order="left")
    tables = (by_match, by_season, *team_totals(matches, tallies.drop("player_id")))
    return [emptied(table, unknown) for table in tables]
