"""The shots that a player or a team took, or faced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.queries import read
from xt_assets.questions.words import counted

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class SeasonShots(Answer):
    xg: float | None  # None if any shot lacks it.
    sized_by: str  # A keeper's shots are sized by how hard they were to save.


def shots_in(
    database: Database, league: str, season: str, match_ids: Sequence[int] | None = None
) -> "pl.DataFrame":
    """Every shot, in order of play. One that a keeper had to stop has that `keeper_id`, as in the keepers' ratings."""
    from xt_assets.stages.keeping import keepers

    chosen = {"league": league, "season": season, "match_ids": match_ids}
    actions = database.frame(read("keeping_actions", columns=", ".join(keepers.READS)), chosen)
    appearances = database.frame(f"from appearances where {read('subject_matches')}", chosen)
    faced = keepers.shots_faced(actions, keepers.in_goal(actions, appearances))
    key = ["match_id", "action_no"]
    shots = database.frame(read("season_shots"), chosen)
    return shots.join(faced.select(*key, "keeper_id"), on=key, how="left", maintain_order="left")


def season_shots(database: Database, subject: Subject, against: bool = False) -> SeasonShots:
    """List a season's shots. With `against`, list those that a team conceded, or on target that a keeper faced."""
    from xt_assets.questions.charts.shots import shot_circles

    whose = {"team": ("team_id", "opponent_id"), "player": ("player_id", "keeper_id")}[subject.kind][against]
    everyone = shots_in(database, subject.league, subject.season, subject.match_ids)
    shots = everyone.filter(**{whose: subject.id})
    if subject.phase:
        shots = shots.sql(f"select * from self where {subject.in_phase}")
    xg = None if shots["xg"].has_nulls() else float(shots["xg"].sum())
    unplaced = shots.height - shots.drop_nulls(["start_x", "start_y"]).height
    notes = [f"The provider gives no place for {counted(unplaced, 'shot')}."] * bool(unplaced)
    caption = replace(subject.caption(database, "Own goals are left out.", *notes), matrix_id=None)
    sized_by = "psxg" if whose == "keeper_id" else "xg"
    return SeasonShots(caption, {"shots": Section("", Rows.of(shot_circles(shots, sized_by)))}, xg, sized_by)
