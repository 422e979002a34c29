-- Each player's main role: the one that the line-ups give, or else the one that fits where the player acts.
-- Then the other roles in which they have played enough to be listed.
-- `height` is metres ahead of the team, `width` metres to one side of the middle, and `involvement` how often
-- the player has the ball beside the average team-mate. places.sql measures them.
-- After a change, `xt evaluate` on a home whose line-ups give roles shows how the score has moved.
-- List any season on which you choose a threshold in scores.py, so that it is not scored.
with listed as (
    select
        *,
        -- Null where the provider only knows defenders, midfielders and forwards.
        case
            when position in ('goalkeeper', 'centre-back', 'full-back') then position
            when side is null then null
            when position = 'midfielder' then 'central midfielder'
            when position = 'forward' then 'centre-forward'
            when position = 'attacking midfielder or winger' then if(side = 'centre', 'attacking midfielder', 'winger')
        end as listed_role
    from appearances
),

-- Starts decide, then minutes. A winger's starts on both flanks count together.
usual as (
    select distinct on (player_id)
        player_id,
        listed_role,
        position,
        count(*) filter (started) as starts,
        case sign(sum(minutes * case side when 'left' then 1 when 'right' then -1 end))
            when 1 then 'left' when -1 then 'right'
        end as listed_side
    from listed
    where position is not null
    group by player_id, listed_role, position
    order by player_id, starts desc, sum(minutes) desc, listed_role, position
),

played as (
    select player_id, sum(minutes order by match_id) as minutes from appearances group by all
),

placed as (
    select
        *,
        -- About a match and a half. Fewer say too little to overrule the position that the provider lists.
        coalesce(actions >= 60, false) as is_well_seen,
        -- A close call between two lines goes the way of the position that the provider lists.
        case position when 'defender' then -3 when 'midfielder' then 3 else 0 end as doubt,
        case
            when height < -20 and position is null then 'goalkeeper'
            when height < -4 - doubt and width <= 16 then 'centre-back'
            -- The outer two of a back three are nearly as wide as full-backs, but stay behind.
            when height < -4 and width > 16 and width < 21 then 'centre-back'
            when height < 6 and width > 19 then 'full-back'
            -- A playmaker can stand as high as a centre-forward, but has the ball more than most.
            when height > 12 + doubt and width < 14 and involvement < 1 then 'centre-forward'
            when height > 5 and width > 12 then 'winger'
            -- No one this wide plays in the middle.
            when width > 16 then if(height > 2.5, 'winger', 'full-back')
            when height > 8 then 'attacking midfielder'
            else 'central midfielder'
        end as acts_as
    from played
    left join usual using (player_id)
    left join places using (player_id)
),

chosen as (
    select
        *,
        -- A substitute who never starts is listed where the player replaced was, which is only a hint.
        listed_role is not null and (starts > 0 or not is_well_seen or listed_role = 'goalkeeper') as is_listed,
        case
            when is_listed then listed_role
            when is_well_seen or position is null then acts_as
            when position = 'defender' then if(width > 19, 'full-back', 'centre-back')
            when acts_as = 'winger' then acts_as
            when position = 'forward' then 'centre-forward'
            when position = 'attacking midfielder or winger' or height > 8 then 'attacking midfielder'
            else 'central midfielder'
        end as found,
        case
            when is_listed and listed_side is not null then listed_side
            when is_on_left then 'left'
            when not is_on_left then 'right'
        end as usual_flank
    from placed
),

-- In each match: the line-ups' role for a starter, and otherwise the one found for the season.
in_matches as (
    select
        *,
        started and listed_role is not null as is_named,
        if(is_named, listed_role, found) as played_as,
        case
            when played_as not in ('full-back', 'winger') then 'centre'
            when is_named and side is not null then side
            else usual_flank
        end as flank
    from (select match_id, team_id, player_id, started, minutes, side, listed_role from listed)
    inner join (select player_id, found, usual_flank, is_listed, height from chosen) using (player_id)
),

shaped as (
    select
        *,
        count(*) filter (started and played_as = 'centre-back') over (partition by match_id, team_id) >= 3
            as has_back_three,
        count(*) filter (started and played_as = 'full-back') over (partition by match_id, team_id, flank) > 0
            as has_full_back
    from in_matches
),

-- A full-back beside three centre-backs is a wing-back. So is a learnt winger who then has the flank alone.
jobs as (
    select
        *,
        played_as = found as is_usual,
        case
            when has_back_three and played_as = 'full-back' then 'wing-back'
            when has_back_three and played_as = 'winger' and not is_listed and not has_full_back then 'wing-back'
            -- Line-ups do not reliably tell these two apart, so where the player acts always does.
            when played_as = 'central midfielder' and height < 2.5 then 'holding midfielder'
            else played_as
        end as role
    from shaped
),

main_roles as (
    select distinct on (player_id) player_id, role
    from jobs
    where is_usual
    group by player_id, role
    order by player_id, count(*) filter (started) desc, round(sum(minutes), 6) desc, role
),

-- Each role, and each wide role by its flank too. Only starts count, as no one says where a substitute plays.
time_in_roles as (
    select player_id, name, round(sum(minutes), 6) as minutes_there
    from (
        select player_id, minutes, unnest([role, nullif(flank, 'centre') || ' ' || role]) as name
        from jobs
        where started
    )
    where name is not null
    group by all
),

-- Five matches' worth is enough. Two are, if they are a third of the player's time, as in a cup or a young season.
played_enough as (
    select player_id, list(name order by minutes_there desc, length(name), name) as names
    from time_in_roles
    inner join played using (player_id)
    where minutes_there >= 450 or minutes_there >= greatest(180, minutes / 3)
    group by all
)

select
    player_id,
    role,
    if(found in ('full-back', 'winger'), usual_flank, 'centre') as role_side,
    if(is_listed, 'line-ups', 'learnt') as role_from,
    minutes,
    list_filter([role, nullif(role_side, 'centre') || ' ' || role], lambda name: name is not null)
    || list_filter(coalesce(names, []), lambda name: name not in (role, concat(role_side, ' ', role))) as roles_played
from chosen
inner join main_roles using (player_id)
left join played_enough using (player_id)
