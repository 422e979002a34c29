-- The best players of each round by each metric.
with performances as materialized (
    select
        round, match_id, player_id, player, team_id, team, minutes, goals, assists, shots, xg, xa, xt, goals_added,
        is_keeper, [{{ amounts() }}]::double[] as amounts
    from ({{ performances() }})
    inner join ({{ placed_matches() }}) using (match_id)
),

valued as (
    select
        round, match_id, player_id, xg, is_keeper,
        unnest($metrics::text[]) as metric, unnest($signs::integer[]) as sign, unnest(amounts) as value
    from performances
),

best as (
    select
        round,
        metric,
        min_by({match_id: match_id, player_id: player_id, value: value}, (-value * sign, -xg, player_id), $limit) as places
    from valued
    -- In one match, a save or two outweighs all that an outfield player can do. Keepers have goals prevented.
    where value is not null and (value > 0 or sign < 0) and not (metric = 'goals_added' and is_keeper)
    group by all
)

select
    round, metric, rank, match_id, player_id, player, team_id, team, minutes, value,
    goals, assists, shots, xg, xa, xt, goals_added
from (select round, metric, generate_subscripts(places, 1) as rank, unnest(places, recursive := true) from best)
inner join performances using (round, match_id, player_id)
order by round, metric, rank
