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

-- DuckDB works out only those of these that a test names.
in_context as (
    select
        *,
        last_value(restart ignore nulls) over so_far as last_restart,
        last_value(if(restart is null, null, team_id) ignore nulls) over so_far as restarting_id,
        case
            when situation in ('corner', 'penalty') then situation
            when situation in ('set_piece', 'direct_free_kick') then if(last_restart = 'throw_in', 'throw_in', 'free_kick')
            when situation is null and not is_open_play then last_restart
        end as set_piece,
        -- The shot that it set up: the next, if that names this player, who does not pass again before it.
        type = 'pass' and player_id = first_value(if(type = 'shot', coalesce(assister_id, -1), null) ignore nulls) over to_come
        and coalesce(
            min(if(type = 'shot', action_no, null)) over to_come < min(if(type = 'pass', action_no, null)) over own_to_come, true
        ) as is_key_pass,
        is_key_pass and first_value(if(type = 'shot', success, null) ignore nulls) over to_come as is_assist
    from play
    window
        so_far as (partition by match_id order by action_no),
        to_come as (partition by match_id order by action_no rows between 1 following and unbounded following),
        own_to_come as (partition by match_id, player_id order by action_no rows between 1 following and unbounded following)
)

select match_id, kickoff, action_no, possession_no, in_possession, {{ value() }} as value
from in_context
where side_id = coalesce($team_id, side_id)
    and side_id is distinct from $opponent_id
    and ($player_id is null or player_id = $player_id and not is_gift)
    and period = coalesce($period, period)
    and {{ tests() }}
