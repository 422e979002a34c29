-- A match's starters, or a season's most used, each at the median of where they passed and received.
with squad as (
    select
        player_id,
        min(player) as player,
        coalesce(mode(position) = 'goalkeeper', false) as keeps_goal,
        len($match_ids) = 1 and bool_or(started) as started,
        sum(minutes) as minutes
    from appearances
    where team_id = $team_id and match_id in (select unnest($match_ids))
    group by player_id
),

-- Two goalkeepers who shared a season cannot both be in the eleven, or both be left out.
eleven as (
    select player_id, player
    from squad
    qualify row_number() over (partition by keeps_goal order by started desc, minutes desc, player_id) = 1 or not keeps_goal
    order by keeps_goal desc, started desc, minutes desc, player_id
    limit 11
),

passes as ({{ network_passes() }}),

ends as (
    select player_id, start_x as x, start_y as y, true as is_made, rated_xt from passes
    union all
    select receiver_id, end_x, end_y, false, null from passes
)

select
    player_id,
    player,
    median(x) as x,
    median(y) as y,
    count(*) filter (is_made) as passes,
    round(coalesce(sum(rated_xt), 0), 9) as xt
from eleven
inner join ends using (player_id)
group by all
having count(x) > 0
order by passes desc, player_id desc
