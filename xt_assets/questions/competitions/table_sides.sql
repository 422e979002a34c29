-- Each team's part in each of a league-season's matches, in order of play.
select
    placed.round,
    match_id,
    kickoff,
    team_id,
    team,
    opponent_id,
    opponent,
    case when not is_home_known then null when is_home then 'home' else 'away' end as venue,
    case points when 3 then 'W' when 1 then 'D' else 'L' end as result,
    goals as goals_for,
    goals_against,
    points,
    xg as xg_for,
    first(xg) over (partition by match_id rows between unbounded preceding and unbounded following exclude current row)
        as xg_against,
    expected_points
from team_matches
inner join ({{ placed_matches() }}) as placed using (match_id)
where league = $league and season = $season and source = $source
order by kickoff, team_matches.round, if(is_home, team, opponent), match_id, is_home desc
