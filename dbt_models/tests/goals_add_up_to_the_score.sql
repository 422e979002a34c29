-- A match whose events miss a goal must be flagged.
with matches as ({{ just_loaded('matches') }}),

actions as ({{ just_loaded('actions') }}),

goals as (
    select
        league,
        season,
        match_id,
        count(*) filter (is_home = (type = 'shot')) as home_scored,
        count(*) filter (is_home <> (type = 'shot')) as away_scored
    from actions
    where type = 'shot' and success or type = 'own_goal'
    group by all
)

select match_id
from matches
left join goals using (league, season, match_id)
where flag is null and (coalesce(home_scored, 0), coalesce(away_scored, 0)) <> (home_goals, away_goals)
