-- `side` is the one that a goal counts for.
with incidents as (
    select
        * exclude (result, situation, body_part, x, y),
        case
            when result = 'own_goal' then 'own goal'
            when result = 'goal' then concat_ws(', ', 'goal', replace(nullif(situation, 'open_play'), '_', ' '))
            else if(result = 'saved', 'penalty saved', 'penalty missed')
        end as event,
        case
            when result = 'own_goal' then result
            when result <> 'goal' then 'missed_penalty'
            else if(situation = 'penalty', 'penalty', 'goal')
        end as kind,
        case when kind <> 'missed_penalty' then
            (count(*) filter (side = 'home' and result in ('goal', 'own_goal')) over so_far) || '-'
            || (count(*) filter (side = 'away' and result in ('goal', 'own_goal')) over so_far)
        end as score
    from ({{ match_shots() }})
    where result in ('goal', 'own_goal') or situation = 'penalty'
    window so_far as (partition by match_id order by action_no)
    union all by name
    select *, 'sent off' as event, 'dismissal' as kind from ({{ match_dismissals() }})
)

select match_id, minute, team, player_id, player, event, assist, xg, score, assister_id, kind, side, match_second, action_no
from incidents
order by match_id, match_second, action_no, player
