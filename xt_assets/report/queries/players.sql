-- Kept short, as the first page loads it: a position is its place in the catalogue's list.
select
    ranking as part,
    player_id,
    player,
    team,
    team_ids,
    league,
    list_position($positions, position) - 1 as position_no,
    round(minutes, 2) as minutes
from player_seasons
inner join rankings using (league, season)
