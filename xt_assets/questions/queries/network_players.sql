-- A match's starters, or a season's most used, each at the median of where they passed and received.
-- A network covers an `occasion`: each match, or all of them together.
with squad as (
    select
        {{ occasion() }} as occasion,
        team_id,
        player_id,
        min(player) as player,
        coalesce(mode(position) = 'goalkeeper', false) as keeps_goal,
        max(count(*)) over (partition by occasion, team_id) = 1 and bool_or(started) as is_starter,
        sum(minutes) as minutes
    from ({{ match_squads() }})
    group by occasion, team_id, player_id
),

-- Two goalkeepers who shared a season cannot both be in the eleven, or both be left out.
with_one_keeper as (
    from squad
    qualify not keeps_goal or row_number() over (
        partition by occasion, team_id, keeps_goal order by is_starter desc, minutes desc, player_id
    ) = 1
),

eleven as (
    select occasion, team_id, player_id, player
    from with_one_keeper
    qualify row_number() over (
        partition by occasion, team_id order by keeps_goal desc, is_starter desc, minutes desc, player_id
    ) <= 11
),

passes as ({{ network_passes() }}),

ends as (
    select occasion, player_id, start_x as x, start_y as y, true as is_made, rated_xt from passes
    union all
    select occasion, receiver_id, end_x, end_y, false, null from passes
)

select
    occasion,
    team_id,
    player_id,
    player,
    median(x) as x,
    median(y) as y,
    count(*) filter (is_made) as passes,
    round(coalesce(sum(rated_xt), 0), 9) as xt
from eleven
inner join ends using (occasion, player_id)
group by all
having count(x) > 0
order by occasion, team_id, passes desc, player_id desc
