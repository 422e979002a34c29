"""An action with the players around it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.goals import find_goal
from xt_assets.questions.lookup.subjects import match_caption, read_match
from xt_assets.questions.queries import read, run, run_as_frame
from xt_resources.errors import UsageError, XtError

if TYPE_CHECKING:
    import polars as pl

_BEST_CHANCE = """
select action_no from actions semi join freeze_frames using (match_id, action_no)
where match_id = $match_id
order by xg desc nulls last, action_no
limit 1
"""


@dataclass(frozen=True)
class FramedAction(Answer):
    match: dict[str, Any]  # As `read_match` gives it.


def framed_action(database: Database, match_id: int, goal: int | None, action_no: int | None) -> FramedAction:
    """Find the frame of the nth goal, of one action, or else of the match's best chance."""
    match, best = read_match(database, match_id), database.column(_BEST_CHANCE, {"match_id": match_id})
    if not best:
        raise XtError(
            "That match does not record where the players stood. StatsBomb's events and 360 files do."
        )
    if goal is not None:
        action_no = find_goal(database, match_id, goal)["action_no"]
    sql = read("framed_actions", among="match_id = $match_id and action_no = $action_no")
    rows = run(database, sql, **match, action_no=action_no or best[0])
    if not rows.rows:
        which = f"Goal {goal}" if goal else f"Action {action_no}"
        raise UsageError(f"{which} has no frame. The table freeze_frames lists the actions that have.")
    caption = replace(match_caption(database, match), matrix_id=None)
    return FramedAction(caption, {"action": Section("", rows)}, match)


def framed_shots(database: Database, league: str, season: str) -> "pl.DataFrame":
    """List a league-season's shots that have a frame."""
    sql = read("framed_actions", among="league = $league and season = $season and type = 'shot'")
    return run_as_frame(database, sql, league=league, season=season)
