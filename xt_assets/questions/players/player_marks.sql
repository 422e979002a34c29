-- Of the actions in `own`, each player's `moves` that added most xT, and every tackle, interception and block.
select player_id, type as kind, start_x, start_y, end_x, end_y, rated_xt as worth
from own
-- Only those that could be among the best are sorted, which is much quicker.
inner join (select player_id, max(rated_xt, $moves)[-1] as least_xt from own where rated_xt > 0 group by all) using (player_id)
where rated_xt > 0 and rated_xt >= least_xt
qualify row_number() over (partition by player_id order by rated_xt desc, match_id, action_no) <= $moves

union all by name
select player_id, type as kind, start_x, start_y
from own
where type in ('tackle', 'interception', 'block') and start_x is not null and start_y is not null
