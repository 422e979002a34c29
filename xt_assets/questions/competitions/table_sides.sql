-- Each team's part in each of a league-season's results, in order of play. One from a list has no xG.
with results as (
    select
        *,
        unnest([true, false]) as is_home,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_team, away_team]) as team,
        unnest([away_team_id, home_team_id]) as opponent_id,
        unnest([away_team, home_team]) as opponent,
        unnest([home_goals, away_goals]) as goals_for,
        unnest([away_goals, home_goals]) as goals_against
    from ({{ schedule() }})
    where is_held
),

rated as (
    select match_id, is_home, kickoff, xg, expected_points
    from team_matches
    where league = $league and season = $season and source = $source
)

select
    round,
    match_id,
    coalesce(rated.kickoff, results.kickoff) as kickoff,
    team_id,
    team,
    opponent_id,
    opponent,
    case when not is_home_known then null when is_home then 'home' else 'away' end as venue,
    case sign(goals_for - goals_against) when 1 then 'W' when 0 then 'D' else 'L' end as result,
    goals_for,
    goals_against,
    case result when 'W' then 3 when 'D' then 1 else 0 end as points,
    xg as xg_for,
    first(xg) over (partition by match_id rows between unbounded preceding and unbounded following exclude current row)
        as xg_against,
    expected_points,
    result_from
from results
left join rated using (match_id, is_home)
order by 3, round, home_team, match_id, is_home desc
