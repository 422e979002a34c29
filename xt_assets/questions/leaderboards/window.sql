-- Each team's last matches, its matches between two days, or those of them that a user has values for.
with sides as (
    select
        league,
        season,
        match_id,
        team_id,
        list_contains(followed_teams, team) as is_followed,
        row_number() over (partition by team_id order by kickoff desc, round desc, match_id) as own_matches_ago
    from team_match_ratings
    inner join matches using (league, season, match_id)
    inner join coverage using (league, season)
    semi join ({{ scope() }}) using (league, season)
    where team_id = coalesce($team_id, team_id)
        and kickoff::date between coalesce($since, kickoff::date) and coalesce($until, kickoff::date)
        and match_id in (select match_id from {{ by_match() }})
)

-- In a home of one team's matches, an opponent's last match held may be months old, so it goes by that team's count.
select
    league,
    season,
    match_id,
    team_id,
    coalesce(
        if(is_followed, null, max(own_matches_ago) filter (is_followed) over (partition by match_id)), own_matches_ago
    ) as matches_ago
from sides
qualify coalesce(matches_ago <= $last, true)
