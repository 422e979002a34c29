select
    player_id % $shards as part,
    player_id,
    ranking,
    player,
    team,
    league,
    role,
    matches,
    round(minutes, 4) as minutes,
    min_minutes,
    is_qualified
from player_seasons
inner join ({{ rankings() }}) using (league, season)
