-- Why a build rejects a match, whoever provided it. The importer asks this too, before one copy replaces another.
with recorded as (
    select
        match_id,
        count(*) filter (type = 'pass') as passes,
        count(distinct period) as periods,
        count(distinct period) filter (type = 'period_end') as periods_ended,
        count(*) filter (team_id not in (home_team_id, away_team_id)) as strangers,
        count(*) filter (team_id is null and type not in ('period_end', 'stoppage', 'dismissal', 'booking')) as teamless,
        avg((start_x < 52.5)::integer) filter (type = 'shot') > 0.5 as shoots_backwards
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

verdicts as (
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
        end as reason
    from results
    left join recorded using (match_id)
    left join named using (match_id)
)

select match_id, reason from verdicts where reason is not null
