-- A condition on `matches`: those that a ranking of whole seasons draws on.
(league, season) in (select (league, season) from ({{ scope() }}))
and coalesce($team_id in (home_team_id, away_team_id), true)
