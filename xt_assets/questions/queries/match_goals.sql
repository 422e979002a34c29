with incidents as (
    select
        match_second,
        minute,
        team,
        player_id,
        player,
        if(type = 'own_goal', 'own goal', concat_ws(', ', 'goal', replace(nullif(situation, 'open_play'), '_', ' '))) as event,
        assist,
        xg,
        (sum((is_home = (type = 'shot'))::integer) over so_far) || '-'
        || (sum((is_home <> (type = 'shot'))::integer) over so_far) as score
    from ({{ named_actions() }})
    where type = 'own_goal' or type = 'shot' and success
    window so_far as (order by action_no)
    union all by name
    select off_second as match_second, off_minute as minute, team, player_id, player, 'sent off' as event
    from appearances
    inner join ({{ sides() }}) using (team_id)
    where match_id = $match_id and sent_off
)

select * exclude (match_second) from incidents order by match_second, score, player
