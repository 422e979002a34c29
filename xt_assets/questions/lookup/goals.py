"""The goal that a number stands for."""

from xt_assets.questions.database import Database
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError

_GOALS = """
select action_no, possession_no from actions inner join matches using (match_id)
where match_id = $match_id and (type = 'own_goal' or type = 'shot' and success)
    and coalesce($team_id = if(is_home = (type = 'shot'), home_team_id, away_team_id), true)
order by action_no
"""


def find_goal(database: Database, match_id: int, goal: int, team_id: int | None = None) -> dict[str, int]:
    """Give the `action_no` and `possession_no` of the match's or the team's nth goal."""
    goals = database.query(_GOALS, {"match_id": match_id, "team_id": team_id}).records()
    if not 1 <= goal <= len(goals):
        whose = "match has" if team_id is None else "team has"
        raise UsageError(f"There is no goal {goal}: that {whose} {counted(len(goals), 'goal')}.")
    return goals[goal - 1]
