-- A red card in a team's last few matches may still mean a ban. `matches_since` counts those that are held.
with latest as (
    select
        match_id, team_id, kickoff, opponent, if(is_home, 'home', 'away') as side,
        row_number() over (partition by team_id order by kickoff desc, round desc, match_id desc) - 1 as matches_since
    from ({{ team_sides() }})
)

select span, team_id, player_id, player, match_id, kickoff::date::text as day, opponent, minute, matches_since
from latest
inner join (from staging.all_dismissals where league = $league and season = $season and has_events = $has_events)
    using (match_id, side), unnest($spans::bigint[]) as asked (span)
where matches_since < $recent
order by matches_since, match_second, player_id
