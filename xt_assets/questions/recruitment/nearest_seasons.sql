-- Of each league, the season nearest to the player's. One with only a few rounds held is a last resort.
select league, season
from (
    select distinct league, season from player_seasons
    where ranked_with = $ranked_with and is_qualified and minutes >= $fewest
)
inner join coverage using (league, season)
qualify row_number() over (
    partition by league
    order by
        not is_tournament and min_minutes < $fewest and season <> $season,
        abs(season[:4]::integer - ($season::text)[:4]::integer),
        season desc
) = 1
