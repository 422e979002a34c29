-- The minute as it is reported, such as 68 or 90+2.
create temp macro clock(period, seconds) as
[0, 45, 90, 105][period] + least(floor(seconds / 60)::integer + 1, if(period <= 2, 45, 15))
|| if(seconds >= 60 * if(period <= 2, 45, 15), '+' || (floor(seconds / 60)::integer - if(period <= 2, 44, 14)), '');

create temp macro sides(id) as table
select team_id, team, is_home, goals
from matches, lateral (
    values (home_team_id, home_team, true, home_goals), (away_team_id, away_team, false, away_goals)
) as side (team_id, team, is_home, goals)
where match_id = id;

create temp macro named_actions(id) as table
with players as (select player_id, player from appearances where match_id = id)

select actions.*, clock(period, seconds) as minute, team, actor.player, receiver.player as receiver
from actions
inner join sides(id) using (team_id)
left join players as actor on actions.player_id = actor.player_id
left join players as receiver on actions.receiver_id = receiver.player_id
where match_id = id
