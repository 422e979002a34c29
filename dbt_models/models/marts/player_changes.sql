-- Without an interval there is no telling change from noise.
with rated as not materialized (
    select * from {{ ref('player_profiles') }} where is_qualified and low is not null
),

held as (
    select distinct league, season, ranked_with from rated
),

-- The league's own season before, or else any league's. `2018` does not follow `2017-18`.
seasons as (
    select
        now.league,
        now.season,
        first(earlier.season order by earlier.league = now.league desc, earlier.season desc) as previous_season
    from (from held where {{ is_replaced() }}) as now
    inner join held as earlier
        on now.ranked_with = earlier.ranked_with
        and now.season > earlier.season
        and length(now.season) = length(earlier.season)
    group by all
),

profiles as (
    select
        profiles.*,
        -- Possession-adjusted xT has no estimate of its own, and regresses as xT does.
        coalesce(
            if(profiles.metric = estimates.metric, estimate, value * estimate / nullif(observed, 0)), value
        ) as estimate
    from rated as profiles
    left join {{ source('lake', 'player_estimates') }} as estimates
        on profiles.season = estimates.season
        and profiles.ranked_with = estimates.ranked_with
        and profiles.player_id = estimates.player_id
        and estimates.metric = replace(profiles.metric, 'possession_adjusted_xt', 'xt')
    where profiles.season in (select unnest([season, previous_season]) from seasons)
),

-- Each row beside the level of its league, among goalkeepers or among the others.
levelled as (
    select
        *,
        sum(value * minutes) over alike / sum(minutes) over alike as league_value,
        sum(estimate * minutes) over alike / sum(minutes) over alike as league_estimate,
        min(least(value, estimate)) over alike < 0 as is_signed
    from profiles
    window alike as (partition by league, season, metric, role = 'goalkeeper')
),

compared as (
    select
        now.*,
        previous_season,
        previous.team as previous_team,
        previous.minutes as previous_minutes,
        previous.value as previous_value,
        previous.low as previous_low,
        previous.high as previous_high,
        -- Last season's estimate, moved as the whole league has moved.
        round(if(
            now.is_signed or previous.is_signed or previous.league_estimate = 0,
            previous.estimate + now.league_value - previous.league_estimate,
            previous.estimate * now.league_value / previous.league_estimate
        ), 11) as expected_value
    from levelled as now
    inner join seasons using (league, season)
    inner join levelled as previous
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
    matrix_id,
    expected_change,
    over_expected
from changes
order by season, metric, over_expected desc, player_id
