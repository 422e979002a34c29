-- What a page needs to draw the network of any phase. Whole numbers take least room: metres, millionths of xT, and
-- for a player their place among the match's ids.
with places as (
    select match_id, player_id, row_number() over (partition by match_id order by player_id) - 1 as place
    from ({{ match_lineups() }})
)

select
    passes.match_id,
    stretch,
    passer.place as passer,
    receiver.place as receiver,
    round(columns('^(start|end)_[xy]$'))::integer,
    round(1e6 * coalesce(rated_xt, 0))::integer as xt
from ({{ network_passes() }}) as passes
inner join ({{ stretch_actions() }}) using (match_id, action_no)
left join places as passer on passes.match_id = passer.match_id and passes.player_id = passer.player_id
left join places as receiver on passes.match_id = receiver.match_id and passes.receiver_id = receiver.player_id
order by passes.match_id, action_no
