with holdings as (
    select * from {{ source('staging', 'holdings') }}
),

training_set as (
    select * from {{ source('lake', 'training_set') }}
),

sides as (
    select league, season, kickoff, unnest([home_team_id, away_team_id]) as team_id, unnest([home_team, away_team]) as team
    from {{ source('lake', 'matches') }}
),

listed as (
    select league, season, count(distinct team_id) as teams, count(*) / 2 as matches_listed
    from (
        select league, season, unnest([home_team_id, away_team_id]) as team_id from {{ source('lake', 'fixtures') }}
    ) as fixtures
    group by all
    having teams > 0
),

-- Many people hold one team's matches. Its opponents are then visitors, with under half as many.
teams as (
    select
        league,
        season,
        last(team order by kickoff) as team,
        count(*) as matches,
        max(kickoff) as last_held,
        2 * count(*) >= max(count(*)) over (partition by league, season) as is_followed
    from sides
    group by league, season, team_id
),

spread as (
    select
        league,
        season,
        max(last_held) as last_held,
        avg(matches) filter (is_followed) as matches_per_team,
        max(matches) >= 2 * avg(matches) or 2 * max(matches) = sum(matches) as is_lopsided,
        list(team order by matches desc, team) filter (is_followed) as followed_teams
    from teams
    group by all
),

shares as (
    select
        *,
        if(is_tournament, league, 'leagues') as ranked_with,
        -- Without a whole fixture list, as many teams as would play that many matches at home and away.
        2 * matches_expected
        / if(matches_listed >= matches_expected, listed.teams, (1 + sqrt(1 + 4 * matches_expected)) / 2) as whole_season,
        -- The share of their season that the teams have, leaving visitors aside.
        least(1, greatest(matches_held / greatest(matches_expected, 1), matches_per_team / whole_season)) as share,
        -- The bar: ten matches of a whole league season, or two of a whole tournament.
        -- In a short season no one could reach that, so it is at most 70 minutes for each match that the teams have.
        round(least(if(is_tournament, 180, 900) * share, 70 * matches_per_team))::integer as min_minutes
    from holdings
    left join spread using (league, season)
    left join listed using (league, season)
)

select
    league,
    season,
    source,
    credit,
    is_tournament,
    ranked_with,
    matches_held,
    matches_expected,
    matches_rejected,
    if(is_lopsided, followed_teams, []) as followed_teams,
    coalesce(is_pooled, false) as is_training,
    last_kickoff,
    last_held,
    min_minutes,
    -- The league furthest on sets the bar for all, so one with two matches played cannot top the ranking.
    max(min_minutes) over (partition by season, ranked_with) as ranking_min_minutes
from shares
left join training_set using (league, season)
order by league, season
