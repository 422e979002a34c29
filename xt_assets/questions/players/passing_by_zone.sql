with zones as (
    select along, across, 17.5 * along as x0, 17.5 * (along + 1) as x1, 68 / 3 * across as y0, 68 / 3 * (across + 1) as y1
    from range(6) as lengths (along), range(3) as widths (across)
),

passes as (
    select least(floor(start_x / 17.5), 5) as along, least(floor(start_y * 3 / 68), 2) as across, success::integer as made, xpass
    from actions
    where type = 'pass' and xpass is not null and start_x is not null and start_y is not null
        and league = coalesce($league, league) and season = $season
        and coalesce(team_id = $team_id, true) and ($player_id is null or player_id = $player_id)
)

select
    x0::double as x0,
    x1::double as x1,
    y0,
    y1,
    count(xpass) as passes,
    sum(made)::bigint as completed,
    sum(xpass) as expected,
    100 * avg(made - xpass) as error,
    100 * sqrt(sum(xpass * (1 - xpass))) / count(xpass) as standard_error
from zones
left join passes using (along, across)
group by all
order by x0, y0
