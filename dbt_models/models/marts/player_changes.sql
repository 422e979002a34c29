-- Without an interval there is no telling change from noise.
with profiles as (
    select * from {{ ref('player_profiles') }} where is_qualified and low is not null
),

held as (
    select distinct league, season, ranked_with from profiles
),

-- The league's own season before, or else any league's. `2018` does not follow `2017-18`.
seasons as (
    select
        now.league,
        now.season,
        first(earlier.season order by earlier.league = now.league desc, earlier.season desc) as previous_season
    from held as now
    inner join held as earlier
        on now.ranked_with = earlier.ranked_with
        and now.season > earlier.season
        and length(now.season) = length(earlier.season)
    group by all
),

compared as (
    select
        now.*,
        previous_season,
        previous.team as previous_team,
        previous.minutes as previous_minutes,
        previous.value as previous_value,
        previous.low as previous_low,
        previous.high as previous_high
    from profiles as now
    inner join seasons using (league, season)
    inner join profiles as previous
        on now.ranked_with = previous.ranked_with
        and now.player_id = previous.player_id
        and now.metric = previous.metric
        and seasons.previous_season = previous.season
),

changes as ({{ changed() }})

select
    league,
    season,
    ranked_with,
    player_id,
    player,
    team,
    metric,
    value,
    previous_season,
    previous_team,
    previous_minutes,
    previous_value,
    change,
    low,
    high,
    exceeds_noise,
    matrix_id
from changes
order by season, metric, change desc, player_id
