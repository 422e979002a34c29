"""One possession, or the attack behind a goal, action by action."""

from dataclasses import dataclass
from typing import Any

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.goals import find_goal
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.subjects import match_caption, read_match
from xt_resources.errors import UsageError

_BEST = """
select possession_no from possession_chains
where match_id = $match_id and team_id = coalesce($team_id, team_id)
order by rank
"""
_STEPS = """
select row_number() over (order by action_no) as number, * exclude (match_id, possession_no, action_no)
from ({{ chain_actions() }})
order by number
"""


@dataclass(frozen=True)
class PossessionChain(Answer):
    match: dict[str, Any]  # As `read_match` gives it.
    chain: dict[str, Any]  # As `xt match` lists it.


def find_possession(database: Database, match_id: int, goal: int | None, team_id: int | None) -> int:
    """The possession behind the match's or the team's nth goal, or else their best chain."""
    if goal is not None:
        return find_goal(database, match_id, goal, team_id)["possession_no"]
    if not (best := database.column(_BEST, {"match_id": match_id, "team_id": team_id})):
        raise UsageError("That team did not play in that match.")
    return int(best[0])


def chain(database: Database, match_id: int, possession_no: int) -> PossessionChain:
    """List the team's moves and shots in one possession."""
    match, one = read_match(database, match_id), Matches.one(database, match_id)
    sql = """
        select *
        from ({{ match_chains() }})
        inner join (select match_id, possession_no, team_id, player_ids from possession_chains)
            using (match_id, possession_no)
        where match_id = $match_id and possession_no = $possession_no
    """
    found = one.rows("text", {"text": sql}, possession_no=possession_no, limit=None)
    if not found.rows:
        raise UsageError(f"That match has no possession {possession_no}. See the table possession_chains.")
    [own] = found.records()
    asked = "select $match_id as match_id, $possession_no as possession_no, $first as first_possession_no"
    wanted = {"possessions": asked, "text": _STEPS}
    actions = one.rows("text", wanted, possession_no=possession_no, first=own["first_possession_no"])
    return PossessionChain(match_caption(database, match), {"actions": Section("", actions)}, match, own)
