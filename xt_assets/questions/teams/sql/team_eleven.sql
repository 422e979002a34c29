-- The eleven with most starts could have two left-backs and no right-back. So this takes the real line-up whose
-- players started most, and gives a place in it to anyone who started more, both there and in all.
with picked as materialized (
    select
        span,
        team_id,
        match_id,
        kickoff,
        player_id,
        player,
        role,
        shirt_number,
        -- The line-up's own position where it is exact, and else the player's role that season.
        if(side is null and position is distinct from 'goalkeeper', role, position) as job,
        coalesce(side, role_side, 'centre') as flank
    from appearances
    inner join ({{ team_spans() }}) using (match_id, team_id)
    inner join player_roles using (league, season, player_id)
    where league = $league and season = $season and started
),

starters as materialized (
    from picked
    inner join (select span, team_id, player_id, count(*) as starts from picked group by all) using (span, team_id, player_id)
    left join (select span, team_id, player_id, job, flank, count(*) as starts_there from picked group by all)
        using (span, team_id, player_id, job, flank)
),

usual as (
    select span, team_id, match_id
    from starters
    group by span, team_id, match_id, kickoff
    having count(*) = 11
    qualify row_number() over (partition by span, team_id order by sum(starts) desc, kickoff desc, match_id desc) = 1
),

line_up as materialized (
    select *, row_number() over (partition by span, team_id, job, flank order by starts, player_id) as turn
    from starters
    inner join usual using (span, team_id, match_id)
),

left_out as (
    select distinct on (span, team_id, player_id) *
    from starters
    anti join line_up using (span, team_id, player_id)
    semi join line_up using (span, team_id, job, flank)
    order by span, team_id, player_id, starts_there desc, job, flank, kickoff desc
),

rivals as (
    select *, row_number() over (partition by span, team_id, job, flank order by starts desc, player_id) as turn from left_out
),

seen as (
    select player_id, round(avg(start_y), 6) as seen_y
    from actions
    where league = $league and season = $season and is_open_play
    group by all
),

lined as (
    select
        span,
        team_id,
        unnest(if(
            rivals.starts > line_up.starts and rivals.starts_there >= line_up.starts_there,
            {player_id: rivals.player_id, player: rivals.player, role: rivals.role, starts: rivals.starts},
            {player_id: line_up.player_id, player: line_up.player, role: line_up.role, starts: line_up.starts}
        )),
        flank,
        case
            when job = 'goalkeeper' then 0
            when job in ('centre-back', 'full-back', 'defender') then 1
            when job in ('attacking midfielder or winger', 'attacking midfielder', 'winger') then 3
            when job in ('forward', 'centre-forward') then 4
            else 2
        end as line
    from line_up
    left join rivals using (span, team_id, job, flank, turn)
)

select
    span,
    team_id,
    player_id,
    shirt_number,
    player,
    role,
    starts,
    [6, 27, 50, 72, 93][line + 1]::double as x,
    -- Evenly from the right. A line with a wide player fills the pitch's width.
    34 + (
        row_number() over (abreast order by list_position(['right', 'centre', 'left'], flank), seen_y, player_id)
        - (count(*) over abreast + 1) / 2
    ) * least(52 / greatest(count(*) over abreast - 1, 1), if(bool_or(flank <> 'centre') over abreast, 52, 20)) as y
from lined
left join seen using (player_id)
left join (select span, team_id, player_id, arg_max(shirt_number, (kickoff, match_id)) as shirt_number from picked group by all)
    using (span, team_id, player_id)
window abreast as (partition by span, team_id, line)
order by x, y
