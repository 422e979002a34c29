-- The matches of each league-season's latest round, from one source.
with sides as (
    select league, season, source, match_id, kickoff, unnest([home_team_id, away_team_id]) as team_id
    from ({{ results() }})
),

-- Providers give no round numbers, so a round is the last four days' matches after which neither team played.
latest as (
    select league, season, source, match_id, kickoff
    from sides
    qualify
        kickoff = max(kickoff) over (partition by league, season, source, team_id)
        and kickoff > max(kickoff) over (partition by league, season, source) - interval 4 days
),

-- Of two sources, the one that is further on. If they are level, the one with events, which has xT.
rounds as (
    select league, season, source, list(match_id) as match_ids
    from (select league, season, source, match_id, kickoff from latest group by all having count(*) = 2)
    inner join ({{ seasons_held() }}) using (league, season, source)
    group by league, season, source, has_events
    qualify row_number() over (
        partition by league, season order by max(kickoff) + if(has_events, interval 1 day, interval 0 days) desc
    ) = 1
)

select league, season, source, unnest(match_ids) as match_id from rounds
