-- Of the actions in `own`, each player's `moves` that added most xT, and every tackle, interception and block.
select player_id, unnest(best, recursive := true)
from (
    select
        player_id,
        min_by(
            {kind: if(type = 'pass', 'pass', 'carry'), start_x: start_x, start_y: start_y, end_x: end_x, end_y: end_y, worth: rated_xt},
            (-rated_xt, match_id, action_no),
            $moves
        ) as best
    from own
    where rated_xt > 0
    group by player_id
)

union all by name
select player_id, type as kind, start_x, start_y
from own
where type in ('tackle', 'interception', 'block') and start_x is not null and start_y is not null
