-- What can be wrong with one match, whoever provided it. A `reason` rejects it; a `flag` keeps it.
with recorded as (
    select
        match_id,
        count(*) filter (type = 'pass') as passes,
        count(distinct period) as periods,
        count(distinct period) filter (type = 'period_end') as periods_ended,
        count(*) filter (team_id not in (home_team_id, away_team_id)) as strangers,
        count(*) filter (team_id is null and type not in ('period_end', 'stoppage', 'dismissal')) as teamless,
        avg((start_x < 52.5)::integer) filter (type = 'shot') > 0.5 as shoots_backwards,
        count(*) filter (type = 'shot' and success and team_id = home_team_id or type = 'own_goal' and team_id = away_team_id) as home_scored,
        count(*) filter (type = 'shot' and success and team_id = away_team_id or type = 'own_goal' and team_id = home_team_id) as away_scored
    from events
    inner join results using (match_id)
    group by match_id
),

named as (
    select
        match_id,
        count(*) filter (started and team_id = home_team_id) as home_starters,
        count(*) filter (started and team_id = away_team_id) as away_starters,
        count(*) - count(distinct player_id) as repeats
    from lineups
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
    case
        when home_team_id is null or away_team_id is null or home_team is null or away_team is null
            or home_team_id = away_team_id then 'it does not name two teams'
        when kickoff is null then 'it has no date'
        when home_goals is null or away_goals is null then 'it has no score'
        when match_id in (select match_id from partial) and shoots_backwards is not true then null
        when coalesce(passes, 0) = 0 then 'it has no passes'
        when periods < 2 or periods_ended < periods then 'it is cut short: its events stop before the end of a half'
        when strangers > 0 or teamless > 0 then 'some of its events belong to neither team'
        when repeats > 0 then 'its line-ups name a player twice'
        when coalesce(least(home_starters, away_starters), 0) < 7 or greatest(home_starters, away_starters) > 11
            then 'its line-ups are missing or do not make two teams'
        when shoots_backwards then 'its shots are at the wrong end of the pitch'
    end as reason,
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
left join named using (match_id)
left join played using (match_id)
left join lengths using (match_id)
