-- A team's danger in a minute is its best moment: the highest xT that it had the ball at, or its best shot's xG.
-- The cap keeps one big chance from outweighing a spell of pressure.
with moments as (
    select *, if(in_possession, greatest(start_xt, if(success, end_xt, null), xg), null) as danger from ({{ match_play() }})
),

by_minute as materialized (
    select
        match_id,
        period,
        floor(seconds / 60)::integer as played,
        min(match_second - seconds) as start,
        max(case when is_home then danger end) as home,
        max(case when not is_home then danger end) as away,
        sum(case when is_home then rated_xt end) as home_xt,
        sum(case when not is_home then rated_xt end) as away_xt
    from moments
    group by all
),

-- A minute in which the ball was never in play counts too.
clock as (
    select match_id, period, min(start) as start, unnest(range(max(played) + 1)) as played
    from by_minute
    where match_id in (select match_id from by_minute where coalesce(home_xt, away_xt) is not null)
    group by match_id, period
),

minutes as (
    select
        match_id,
        period,
        played,
        clock.start + 60 * played as match_second,
        least(coalesce(home, 0), 0.1) as home,
        least(coalesce(away, 0), 0.1) as away,
        coalesce(home_xt, 0) as home_xt,
        coalesce(away_xt, 0) as away_xt
    from clock
    left join by_minute using (match_id, period, played)
),

-- Two running means weigh the minutes on either side less and less, and fade towards a whistle.
once as (
    select *, sum(home - away) over (partition by match_id, period order by played rows between 2 preceding and 2 following) / 5 as lead
    from minutes
)

select
    match_id,
    period,
    match_second,
    home,
    away,
    sum(lead) over (partition by match_id, period order by played rows between 1 preceding and 1 following) / 3 as momentum,
    home_xt,
    away_xt
from once
order by match_id, period, played
