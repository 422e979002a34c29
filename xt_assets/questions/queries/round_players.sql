-- The best players of each round by each metric.
with rounds as (select unnest($match_ids::bigint[]) as match_id, unnest($rounds::integer[]) as round),

performances as ({{ performances() }}),

ranked as (
    select
        round,
        metric,
        row_number() over (partition by round, metric order by value * sign desc, xg desc, player_id) as rank,
        performances.*,
        value
    from performances
    inner join rounds using (match_id)
    cross join lateral (values {{ metrics() }}) as chosen (metric, value, sign)
    where value is not null and (value > 0 or sign < 0)
)

select
    round, metric, rank, match_id, player_id, player, team_id, team, minutes, value,
    goals, assists, shots, xg, xa, xt, goals_added
from ranked
where rank <= coalesce($limit, rank)
order by round, metric, rank
