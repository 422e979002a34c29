-- The actions that pass every test, each with the `value` that ranks it.
with play as (
    select
        *,
        -- Those who look for goals want an own goal under the team that it counts for.
        type = 'own_goal' and $wants_goals as is_gift,
        if(is_home <> is_gift, home_team_id, away_team_id) as side_id
    from actions
    inner join (select match_id, kickoff, home_team_id, away_team_id from matches) using (match_id)
    where match_id in (select unnest($match_ids::bigint[]))
),

-- DuckDB works out these, and `set_ups`, only if a test names them.
in_context as (
    select
        *,
        last_value(restart ignore nulls) over so_far as last_restart,
        last_value(if(restart is null, null, team_id) ignore nulls) over so_far as restarting_id,
        case
            when situation in ('corner', 'penalty') then situation
            when situation in ('set_piece', 'direct_free_kick') then if(last_restart = 'throw_in', 'throw_in', 'free_kick')
            when situation is null and not is_open_play then last_restart
        end as set_piece
    from play
    window so_far as (partition by match_id order by action_no)
),

-- A key pass is counted for whom a shot names, so it is that player's last action before it, even if that is no pass.
set_ups as (
    with chosen as not materialized (from actions where match_id in (select unnest($match_ids::bigint[])))
    select shot.match_id, earlier.action_no, shot.success as is_goal
    from (from chosen where assister_id is not null) as shot
    asof inner join chosen as earlier
        on shot.match_id = earlier.match_id and shot.assister_id = earlier.player_id and shot.action_no > earlier.action_no
)

select match_id, kickoff, action_no, possession_no, in_possession, {{ value() }} as value
from in_context
where side_id = coalesce($team_id, side_id)
    and side_id is distinct from $opponent_id
    and ($player_id is null or player_id = $player_id and not is_gift)
    and period = coalesce($period, period)
    and {{ tests() }}
