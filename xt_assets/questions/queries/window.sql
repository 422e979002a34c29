-- Each team's last matches, its matches between two days, or those of them that a user has values for.
select
    league,
    season,
    match_id,
    team_id,
    row_number() over (partition by team_id order by kickoff desc, match_id) as matches_ago
from team_match_ratings
inner join matches using (league, season, match_id)
semi join ({{ scope() }}) using (league, season)
where team_id = coalesce($team_id, team_id)
    and kickoff::date between coalesce($start, kickoff::date) and coalesce($end, kickoff::date)
    and match_id in (select match_id from {{ by_match() }})
qualify coalesce(matches_ago <= $last, true)
