{{ config(pre_hook="{{ create_interval_macros() }}") }}

with totals as (
    select
        league,
        season,
        team_id,
        player_id,
        matrix_id,
        is_ranked,
        metric,
        sum(total) as amount,
        90 / sum(minutes) * if(metric like 'possession_adjusted%', sum(all_touches) / nullif(sum(team_touches), 0), 1)
            as scale,
        interval_of_sums(matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise) as ends
    from {{ source('lake', 'rating_sums') }}
    group by league, season, team_id, player_id, matrix_id, is_ranked, metric
)

select
    league,
    season,
    team_id,
    player_id,
    matrix_id,
    is_ranked,
    metric,
    scale * amount as value,
    scale * ends.low as low,
    scale * ends.high as high
from totals
where scale is not null
order by league, season, team_id, player_id, matrix_id, metric
