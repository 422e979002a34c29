with played as (select * from named_actions($match_id)),

-- A goal's assist is its team's last pass or shot before it, if that reached the scorer in the same possession.
attempts as (
    select
        *,
        case
            when lag(receiver_id) over team_play = player_id and lag(possession_no) over team_play = possession_no
                then lag(player) over team_play
        end as assist
    from played
    where type in ('pass', 'shot', 'own_goal')
    window team_play as (partition by team_id order by action_no)
),

incidents as (
    select
        match_second,
        minute,
        team,
        player_id,
        player,
        if(type = 'own_goal', 'own goal', concat_ws(', ', 'goal', replace(nullif(situation, 'open_play'), '_', ' '))) as event,
        if(type = 'shot', assist, null) as assist,
        xg,
        (sum((is_home = (type = 'shot'))::integer) over so_far) || '-'
        || (sum((is_home <> (type = 'shot'))::integer) over so_far) as score
    from attempts
    where type = 'own_goal' or type = 'shot' and success
    window so_far as (order by action_no)
    union all by name
    select
        off_second as match_second,
        (select last(clock(period, seconds + off_second - match_second) order by action_no)
         from played where match_second <= off_second) as minute,
        team,
        player_id,
        player,
        'sent off' as event
    from appearances
    inner join sides($match_id) using (team_id)
    where match_id = $match_id and sent_off
)

select * exclude (match_second) from incidents order by match_second, score, player
