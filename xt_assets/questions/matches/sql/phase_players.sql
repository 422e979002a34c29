-- The players' figures within a phase, whose spans of time are `$starts` and `$ends`. Goals added is shared out over
-- a whole match, so a phase has none.
with play as materialized ({{ match_play() }}),

spans as (select unnest($starts::double[]) as began, unnest($ends::double[]) as ended),

on_pitch as (
    select player_id, sum(greatest(least(off_second, ended) - greatest(on_second, began), 0)) / 60 as minutes
    from (from ({{ spells() }}) where {{ chosen() }}), spans
    group by all
),

own as (
    select
        player_id,
        sum(rated_xt) as xt,
        sum(rated_xt) filter (type = 'pass') as pass_xt,
        sum(rated_xt) filter (type = 'carry') as carry_xt,
        sum(rated_xt) filter (type = 'take_on') as take_on_xt,
        sum(xg) as xg
    from play
    group by all
),

received as (select receiver_id as player_id, sum(rated_xt) as received_xt from play where type = 'pass' group by all),

set_up as (select assister_id as player_id, sum(xg) as xa from play where type = 'shot' group by all)

select
    match_id,
    team_id,
    team,
    player_id,
    shirt_number,
    player,
    on_pitch.minutes,
    -- What the whole match lacks is unknown in a phase too.
    {% for name in ("xt", "pass_xt", "carry_xt", "take_on_xt") %}coalesce(own.{{ name }}, 0 * whole.{{ name }}) as {{ name }},
    {% endfor %}coalesce(received.received_xt, 0 * whole.received_xt) as received_xt,
    coalesce(own.xg, 0 * whole.xg) as xg,
    coalesce(set_up.xa, 0 * whole.xa) as xa
from ({{ match_lineups() }}) as whole
inner join on_pitch using (player_id)
left join own using (player_id)
left join received using (player_id)
left join set_up using (player_id)
where on_pitch.minutes > 0.001 or coalesce(own.player_id, received.player_id) is not null
order by is_home desc, coalesce(own.xt, 0) desc, player_id
