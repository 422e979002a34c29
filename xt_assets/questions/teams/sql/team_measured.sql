-- Each team in each match, with what its figures are made of.
with rare as (
    select
        match_id, team_id, pressures, counterpressures, pressure_regains,
        pressed_passes, pressed_passes_completed, line_breaking_passes
    from team_match_ratings
    where league = $league and season = $season and $has_events
),

counts as (from ({{ team_sides() }}) left join rare using (match_id, team_id)),

placed as (
    select match_id, round, team_id, {{ settled() }} as settled
    from staging.schedule, unnest([home_team_id, away_team_id]) as sides (team_id)
    where league = $league and season = $season and has_events = $has_events
)

select
    own.team_id,
    own.team,
    own.flag,
    own.points,
    own.match_id,
    page_id,
    own.kickoff::date::text as day,
    own.opponent_id,
    own.opponent,
    case when $is_tournament or not own.is_home_known then null when own.is_home then 'home' else 'away' end as venue,
    case own.points when 3 then 'W' when 1 then 'D' else 'L' end as result,
    own.goals,
    own.goals_against,
    settled,
    round(own.xg, 9) as xg,
    round(other.xg, 9) as xg_against,
    round(own.xt, 9) as xt,
    round(other.xt, 9) as xt_conceded,
    own.touches / nullif(own.touches + other.touches, 0) as possession_share,
    own.ppda,
    [{{ amounts() }}]::double[] as amounts,
    [{{ bases() }}]::double[] as bases
from counts as own
inner join counts as other on own.match_id = other.match_id and own.is_home <> other.is_home
inner join all_matches as pages on own.source = pages.source and own.match_id = pages.match_id
    and pages.league = $league and pages.season = $season
left join placed on own.match_id = placed.match_id and own.team_id = placed.team_id
order by own.kickoff desc, placed.round desc, own.match_id desc, own.is_home
