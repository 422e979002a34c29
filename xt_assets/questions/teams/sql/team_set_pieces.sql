-- Four tables in one pass over the set pieces. `section` says which a row belongs to.
with plays as materialized ({{ team_set_plays() }}),

spans as ({{ team_spans() }}),

seen as materialized (
    select span, spans.team_id, if(plays.team_id = spans.team_id, 'for', 'against') as side, plays.* exclude (team_id)
    from spans
    inner join plays using (match_id)
),

names as (
    select player_id, min(player) as player from appearances where league = $league and season = $season group by all
),

usual as (select zone, count(*) / sum(count(*)) over () as league_share from plays where taken = 1 and zone is not null group by zone),

-- What a provider never records is unknown, not nought. Wyscout's shots after a throw count as open play.
recorded as (
    select
        bool_or(shots = 1 and kind = 'throw_in') as has_throws,
        bool_or(shots = 1 and xg is not null) as has_xg,
        bool_or(headers = 1) as has_headers
    from plays
),

tables as (
    select
        case
            when grouping(zone) = 0 then 'corners'
            when grouping(taker_id) = 0 then 'takers'
            when grouping(target_id) = 0 then 'targets'
            else 'set-pieces'
        end as section,
        span,
        team_id,
        side,
        kind,
        zone,
        coalesce(taker_id, target_id) as player_id,
        sum(columns(['taken', 'from_left', 'shots', 'headers', 'goals']))::integer,
        round(sum(xg), 9) as xg
    from seen
    group by span, team_id, side, grouping sets ((kind), (zone), (kind, taker_id), (target_id))
)

select
    tables.* replace (
        if(has_throws or kind is distinct from 'throw_in', shots, null) as shots,
        if(has_throws or kind is distinct from 'throw_in', goals, null) as goals,
        if(has_xg and (has_throws or kind is distinct from 'throw_in'), xg, null) as xg,
        if(has_headers, headers, null) as headers
    ),
    player,
    taken as first_contacts,
    taken / nullif(sum(taken) over (partition by section, span, team_id, side, kind), 0) as share,
    if($has_league, league_share, null) as league_share
from tables
cross join recorded
left join names using (player_id)
left join usual using (zone)
where section = 'set-pieces' or zone is not null or (side = 'for' and player is not null)
qualify row_number() over (
    partition by section, span, team_id, side, kind order by if(section = 'targets', shots, taken) desc, xg desc, taken desc, player_id
) <= case section when 'takers' then 3 when 'targets' then 5 else 99 end
order by
    side desc,
    list_position(['corner', 'free_kick', 'direct_free_kick', 'throw_in', 'penalty'], kind),
    list_position(['short', 'near post', 'centre', 'far post', 'outside the box'], zone),
    if(section = 'targets', shots, taken) desc,
    xg desc,
    taken desc,
    player_id
