-- One role for each player: the one that the line-ups give, or else the one that fits where the player acts.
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
        end as found
    from placed
)

select
    player_id,
    -- Line-ups do not reliably tell these two apart, so where the player acts always does.
    if(found = 'central midfielder' and height < 2.5, 'holding midfielder', found) as role,
    case
        when found not in ('full-back', 'winger') then 'centre'
        when is_listed and listed_side is not null then listed_side
        when is_on_left then 'left'
        when not is_on_left then 'right'
    end as role_side,
    if(is_listed, 'line-ups', 'learnt') as role_from,
    minutes
from chosen
