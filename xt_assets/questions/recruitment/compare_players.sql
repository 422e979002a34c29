select
    chr(64 + list_position(string_split($chosen, ','), concat_ws(' ', player_id, season, ranked_with))) as letter,
    player_id,
    player,
    team,
    league,
    season,
    ranked_with,
    role,
    age,
    is_age_exact,
    minutes
from player_seasons
where letter is not null
order by letter
