-- Who was in goal for each team, from each change of its players to the next.
with changes as (
    select match_id, team_id, on_second as from_second from appearances where off_second > on_second
    union
    select match_id, team_id, off_second
    from appearances
    qualify off_second < max(off_second) over (partition by match_id)
),

keeper_gone as (
    select match_id, team_id, coalesce(max(off_second) filter (position = 'goalkeeper'), 0) as gone_second
    from appearances
    group by all
),

-- Defenders take goal kicks too, so those count only once the listed keepers are gone.
signs as (
    select
        match_id,
        player_id,
        count(*) filter (is_handling) as handled,
        count(*) filter (not is_handling and match_second >= gone_second) as goal_kicks
    from keeping
    inner join keeper_gone using (match_id, team_id)
    group by all
),

candidates as (
    select
        *,
        position is not distinct from 'goalkeeper' as is_listed,
        -- A reserve who has never started is listed in the position of whoever made way after a red card.
        not started and gone_second > 0 and on_second between gone_second and gone_second + 300 as is_sent_for
    from appearances
    inner join keeper_gone using (match_id, team_id)
    left join signs using (match_id, player_id)
    where is_listed or handled > 0 or goal_kicks > 0 or is_sent_for
)

select
    changes.*,
    first(
        player_id order by
            is_listed desc, coalesce(handled, 0) desc, coalesce(goal_kicks, 0) desc, on_second, player_id
    ) as keeper_id
from changes
left join candidates
    on changes.match_id = candidates.match_id
    and changes.team_id = candidates.team_id
    and from_second >= on_second
    and from_second < off_second
group by all
order by from_second, changes.match_id, changes.team_id
