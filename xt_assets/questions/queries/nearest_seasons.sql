-- Of each league, the season nearest to the player's in which anyone is ranked.
select league, season
from (select distinct league, season from player_seasons where ranked_with = $ranked_with and is_qualified)
qualify row_number() over (
    partition by league order by abs(season[:4]::integer - ($season::text)[:4]::integer), season desc
) = 1
