with sent_off as (
    select true as has_events, match_id, team_id, player_id, player, off_second as match_second, off_minute as minute
    from appearances
    where sent_off
    union all
    select false, match_id, team_id, player_id, player, 60 * sent_off_minute, sent_off_minute::varchar
    from understat_appearances
    where sent_off_minute is not null
)

select
    source,
    sent_off.*,
    if(team_id = home_team_id, 'home', 'away') as side,
    if(team_id = home_team_id, home_team, away_team) as team
from sent_off
inner join all_matches using (has_events, match_id)
