-- A finished status does not prove that a match is whole, so the events must show it.
with tallies as (
    select
        match_id,
        list(distinct period) as periods,
        list(distinct period) filter (code = 30 and seconds is not null) as ended,
        count(*) filter (code = 16 and (team_id = home_team_id) <> (is_own_goal or 28 in qualifiers)) as home_scored,
        count(*) filter (code = 16 and (team_id = away_team_id) <> (is_own_goal or 28 in qualifiers)) as away_scored
    from opta_events
    inner join results using (match_id)
    group by match_id
),

verdicts as (
    select
        match_id,
        case
            when page is null then 'the file holds no match data'
            when periods is null then 'it has no events'
            when page.statusCode < 6 then 'it was saved during play'
            when not coalesce(list_has_all(ended, [1, 2]) and list_has_all(ended, periods), false)
                then 'it is cut short: its events stop before the end of a half'
            when home_goals is null then 'it has no score'
            when (home_scored, away_scored) <> (home_goals, away_goals)
                then format('its events make it {}-{}, but the score is {}-{}', home_scored, away_scored, home_goals, away_goals)
        end as reason
    from pages
    inner join results using (match_id)
    left join tallies using (match_id)
)

select match_id, reason from verdicts where reason is not null
