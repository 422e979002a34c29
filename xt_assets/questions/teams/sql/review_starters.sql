-- Both teams' starters and formations: in this match, and in their earlier ones.
with earlier as (
    select team_id, player_id, match_id, formation
    from appearances
    where started and match_id in (select unnest($earlier_ids::bigint[]))
)

select
    own.team_id,
    player,
    own.formation,
    (select count(*) from earlier where earlier.team_id = own.team_id and earlier.player_id = own.player_id) as starts,
    (
        select formation from earlier where earlier.team_id = own.team_id and formation is not null
        group by all order by count(*) desc, formation limit 1
    ) as usual_formation
from appearances as own
where match_id = $match_id and started
order by starts, player
