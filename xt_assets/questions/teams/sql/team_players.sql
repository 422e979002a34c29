with totals as (
    select
        span,
        team_id,
        player_id,
        min(rated.player) as player,
        count(*) filter (started) as starts,
        sum(rated.minutes) as minutes,
        sum(rated.goals)::integer as goals,
        sum(assists)::integer as assists,
        sum(xg) as xg,
        sum(xa) as xa,
        sum(xt) as xt,
        sum(progressive_passes + coalesce(progressive_carries, 0))::integer as progressions
    from player_match_ratings as rated
    inner join appearances using (league, season, match_id, team_id, player_id)
    inner join ({{ team_spans() }}) using (match_id, team_id)
    where league = $league and season = $season
    group by all
)

select
    span,
    team_id,
    player_id,
    player,
    role,
    totals.* exclude (span, team_id, player_id, player),
    xt / nullif(sum(xt) over own, 0) as xt_share,
    progressions / nullif(sum(progressions) over own, 0) as progression_share
from totals
left join (select player_id, role from player_roles where league = $league and season = $season) using (player_id)
window own as (partition by span, team_id)
order by round(minutes, 6) desc, player_id
