with holdings as (
    select * from {{ source('staging', 'holdings') }}
),

training_set as (
    select * from {{ source('lake', 'training_set') }}
)

select
    league,
    season,
    source,
    credit,
    is_tournament,
    matches_held,
    matches_expected,
    matches_rejected,
    coalesce(is_pooled, false) as is_training,
    last_kickoff,
    -- Ten matches of a whole league season, or two of a whole tournament.
    round(if(is_tournament, 180, 900) * matches_held / greatest(matches_expected, 1))::integer as min_minutes
from holdings
left join training_set using (league, season)
order by league, season
