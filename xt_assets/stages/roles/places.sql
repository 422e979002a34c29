-- Where each player acts in open play. A carry is left out, because it begins where another action ended.
with acted as materialized (
    select
        match_id, period, team_id, player_id,
        type in ('tackle', 'interception', 'recovery', 'clearance', 'block', 'foul') as is_defending,
        count(*) as times,
        sum(start_x) as along,
        sum(start_y - $half_width) as to_left,
        sum((start_y - $half_width) ** 2) as to_left_squared
    from actions
    where is_open_play and player_id is not null and start_x is not null and start_y is not null
        and (is_defending or type in ('pass', 'shot', 'take_on', 'dispossessed'))
    group by all
),

-- Measured from the team, since a strong side's centre-backs stand where a weak side's midfielders do.
ahead as (
    select *, along / times - sum(along) over team / sum(times) over team as metres
    from acted
    window team as (partition by match_id, period, team_id, is_defending)
),

-- With the ball and without it count alike: a wing-back attacks as high as a winger, and defends far deeper.
heights as (
    select
        player_id,
        sum(times)::bigint as actions,
        count(distinct match_id) as matches,
        list_avg([
            sum(metres * times) filter (is_defending) / sum(times) filter (is_defending),
            sum(metres * times) filter (not is_defending) / sum(times) filter (not is_defending)
        ]) as height,
        sum(to_left) > 0 as is_on_left
    from ahead
    group by all
),

-- A half at a time, so that a winger who switches flanks stays wide, while a striker who drifts to both does not.
-- Each action is multiplied by every other, and never by itself, or a substitute's few would always look one-sided.
halves as (
    select player_id, sum(to_left) ** 2 - sum(to_left_squared) as products, sum(times) * (sum(times) - 1) as pairs
    from acted
    group by match_id, period, player_id
),

widths as (
    select player_id, sqrt(greatest(sum(products) / nullif(sum(pairs), 0), 0)) as width
    from halves
    group by all
),

on_the_ball as (
    select match_id, team_id, player_id, sum(times) as times from acted where not is_defending group by all
),

fair_shares as (
    select player_id, times, minutes * sum(times) over team / sum(minutes) over team as fair_share
    from appearances
    left join on_the_ball using (match_id, team_id, player_id)
    window team as (partition by match_id, team_id)
),

-- 1 for a player who has the ball as often as the average team-mate.
involvements as (
    select player_id, coalesce(sum(times) / nullif(sum(fair_share), 0), 0) as involvement from fair_shares group by all
),

-- Providers record different kinds of defending, which stretches some teams more than others. So heights are scaled
-- to a spread of 10 m among outfield players.
spread as (
    select sqrt(weighted_avg(height ** 2, matches)) as metres from heights where height > -22
)

select player_id, actions, height * coalesce(10 / nullif(metres, 0), 1) as height, width, involvement, is_on_left
from heights
inner join widths using (player_id)
inner join involvements using (player_id)
cross join spread
