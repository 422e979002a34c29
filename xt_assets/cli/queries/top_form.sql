-- Ratings over each team's last matches, or between two dates. Leagues come before tournaments.
with sides as (
    select league, season, match_id, team_id, kickoff, is_tournament
    from team_match_ratings
    inner join matches using (league, season, match_id)
    inner join coverage using (league, season)
    where season = coalesce($season, season)
        and league = coalesce($league, league)
        and team_id = coalesce($team_id, team_id)
        and kickoff::date between coalesce($start, kickoff::date) and coalesce($end, kickoff::date)
    qualify is_tournament = min(is_tournament) over ()
),

recent as (
    select *, row_number() over (partition by team_id order by kickoff desc, match_id) as matches_ago
    from sides
    qualify $last is null or matches_ago <= $last
),

-- Where leagues have matrices of their own, `ranking_match_ratings` has the xT columns under the one they share.
played as (
    select
        league,
        season,
        if(is_tournament, league, 'leagues') as ranked_with,
        player_id,
        team_id,
        own.team,
        kickoff,
        own.minutes,
        own.team_touches,
        own.all_touches,
        coalesce(ranking.matrix_id, own.matrix_id) as matrix_id,
        {amount} as amount
    from recent
    inner join player_match_ratings as own using (league, season, match_id, team_id)
    left join ranking_match_ratings as ranking using (league, season, match_id, team_id, player_id)
    where amount is not null and own.minutes > 0
),

with_rate as (
    select
        *,
        sum(amount) over player / sum(minutes) over player as rate,
        sum(minutes) over (partition by player_id, team_id) as minutes_for_team
    from played
    window player as (partition by player_id)
),

totals as (
    select
        first(league order by season desc, minutes_for_team desc, league) as league,
        max(season) as season,
        first(ranked_with order by season desc, ranked_with) as ranked_with,
        player_id,
        list(team order by minutes_for_team desc, team) as teams,
        list(team_id) as team_ids,
        count(*) as matches,
        sum(minutes) as played,
        sum(amount) as total,
        min(matrix_id) as matrix_id,
        case
            when $metric like 'possession_adjusted%' then 90 / played * sum(all_touches) / nullif(sum(team_touches), 0)
            when $metric like '%per90' then 90 / played
            else 1
        end as scale,
        -- Student's t at 95%, by its series, times the standard error of a ratio over the player's matches.
        if(matches >= 3, matches - 1, null) as freedom,
        (1.6449 + 1.5238 / freedom + 1.4202 / freedom ** 2 + 0.983 / freedom ** 3)
        * sqrt(sum((amount - rate * minutes) ** 2) * matches / freedom) as margin
    from with_rate
    group by player_id
)

select
    league,
    season,
    ranked_with,
    player_id,
    array_to_string(list_filter(teams, lambda team, place: list_position(teams, team) = place), ' / ') as team,
    team_ids,
    played as minutes,
    round(scale * total, 11) as value,
    -- A rating that is never negative comes in rare bursts, which a few matches tend to miss, so its interval leans up.
    round(scale * if(never_negative and margin > total, 0, total - margin), 11) as low,
    round(scale * (total + margin + if(never_negative and total > 0, margin ** 2 / (2 * total), 0)), 11) as high,
    -- Half of the matches, up to the bar of a whole season.
    (select coalesce($min_minutes, least(45 * max(matches_ago), 900)) from recent) as min_minutes,
    matrix_id,
    matches
from totals
cross join (select min(amount) >= 0 as never_negative from played)
where scale is not null
