-- A team's latest match with events that fits.
select match_id
from team_matches
where has_events and team_id = $team_id
    and opponent_id = coalesce($opponent_id, opponent_id)
    and league = coalesce($league, league)
    and season = coalesce($season, season)
order by kickoff desc, round desc, match_id desc
limit 1
