-- How a team's open-play passing stands up to pressure, by the third that the passes start in.
with spans as ({{ team_spans() }}),

by_match as (
    select
        match_id,
        team_id,
        1 + least(floor(start_x / 35), 2)::integer as place,
        count(*) as passes,
        count(*) filter (success) as completed,
        count(*) filter (under_pressure) as pressed,
        count(*) filter (under_pressure and success) as pressed_completed
    from actions
    where league = $league and season = $season and type = 'pass' and is_open_play and under_pressure is not null
    group by all
),

usual as (
    select place, sum(pressed) / sum(passes) as share, sum(pressed_completed) / nullif(sum(pressed), 0) as completion
    from by_match
    group by all
)

select
    span,
    team_id,
    ['own third', 'middle third', 'final third'][place] as part,
    sum(pressed)::bigint as pressed_passes,
    round(sum(pressed) / sum(passes), 9) as pressed_share,
    if($has_league, round(min(usual.share), 9), null) as league_pressed_share,
    round(sum(pressed_completed) / nullif(sum(pressed), 0), 9) as completed_share,
    if($has_league, round(min(usual.completion), 9), null) as league_completed_share,
    round(sum(completed - pressed_completed) / nullif(sum(passes - pressed), 0), 9) as unpressed_completed_share
from spans
inner join by_match using (match_id, team_id)
inner join usual using (place)
group by span, team_id, place
order by span, team_id, place
