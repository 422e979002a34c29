-- `results`, with the dates and teams' names that tables of events left out.
with names as (
    select team_id, min(team) as team
    from (
        select unnest([home_team_id, away_team_id]) as team_id, unnest([home_team, away_team]) as team
        from (from results union all by name from fixtures)
    )
    group by team_id
),

tables as (
    select
        results.* replace (
            coalesce(results.kickoff, fixtures.kickoff, $first_day) as kickoff,
            coalesce(results.home_team, home.team, 'Team ' || results.home_team_id) as home_team,
            coalesce(results.away_team, away.team, 'Team ' || results.away_team_id) as away_team
        )
    from results
    left join fixtures using (match_id)
    left join names as home on home.team_id = results.home_team_id
    left join names as away on away.team_id = results.away_team_id
    where results.match_id in (select match_id from flags)
)

from tables
union all
from results where match_id not in (select match_id from flags)
order by match_id
