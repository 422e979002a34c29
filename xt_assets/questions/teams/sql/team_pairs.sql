-- `passing_pairs` holds whole seasons, so the last few matches are added up here.
with spans as (select span, team_id, match_id from ({{ team_spans() }})),

recent as (
    select
        span,
        team_id,
        player_id as passer_id,
        receiver_id,
        count(*) as passes,
        coalesce(sum(rated_xt), 0) as xt,
        coalesce(sum(gain) filter (rated_xt is null), 0) as cross_xt
    from ({{ team_gains() }})
    inner join (from spans where span > 0) using (match_id, team_id)
    where type = 'pass' and player_id is not null and receiver_id is not null
    group by all
),

on_pitch as (select match_id, player_id, player, on_second, off_second from ({{ spells() }}) where league = $league and season = $season),

best as (
    from recent
    semi join on_pitch as passers on passer_id = passers.player_id
    semi join on_pitch as receivers on receiver_id = receivers.player_id
    qualify row_number() over (partition by span, team_id order by xt + cross_xt desc, passer_id, receiver_id) <= coalesce($limit, 1e9)
),

pairs as (
    select
        best.*,
        min(a.player) as passer,
        min(b.player) as receiver,
        sum(greatest(least(a.off_second, b.off_second) - greatest(a.on_second, b.on_second), 0)) / 60 as minutes
    from best
    inner join spans using (span, team_id)
    inner join on_pitch as a on a.match_id = spans.match_id and a.player_id = passer_id
    inner join on_pitch as b on b.match_id = spans.match_id and b.player_id = receiver_id
    group by all
    union all by name
    select 0 as span, * from passing_pairs
    where league = $league and season = $season and team_id in (select team_id from spans where span = 0)
)

select span, team_id, passer_id, passer, receiver_id, receiver, minutes, passes::integer as passes, xt, cross_xt
from pairs
qualify row_number() over (partition by span, team_id order by xt + cross_xt desc, passer_id, receiver_id) <= coalesce($limit, 1e9)
order by xt + cross_xt desc, passer_id, receiver_id
