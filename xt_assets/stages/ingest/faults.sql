-- What is doubtful about a match that is kept. `rejections.sql`, among the sources, has what rejects one.
with recorded as (
    select
        match_id,
        count(*) filter (type = 'shot' and success and team_id = home_team_id or type = 'own_goal' and team_id = away_team_id) as home_scored,
        count(*) filter (type = 'shot' and success and team_id = away_team_id or type = 'own_goal' and team_id = home_team_id) as away_scored
    from events
    inner join results using (match_id)
    group by match_id
),

played as (
    select match_id, max(seconds) as most_seconds
    from (select match_id, 60 * sum(minutes) as seconds from appearances group by match_id, team_id)
    group by match_id
)

select
    match_id,
    nullif(concat_ws(
        '; ',
        case when (home_scored, away_scored) <> (home_goals, away_goals)
            then format('its events make it {}-{}, but the score is {}-{}', home_scored, away_scored, home_goals, away_goals)
        end,
        case when most_seconds > 11 * lengths.seconds + 60 then 'its substitutions put twelve players on the pitch' end
    ), '') as flag,
    lengths.seconds / 60 as minutes
from results
left join recorded using (match_id)
left join played using (match_id)
left join lengths using (match_id)
