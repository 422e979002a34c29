-- The candidates of `likeness.sql` for each role. One who is in two of the seasons searched is compared in the later.
select sought_role, season, ranked_with, player_id
from player_seasons
inner join searched using (league, season)
inner join akin using (role)
where ranked_with = $ranked_with and is_qualified and minutes >= $fewest and league = coalesce($league, league)
qualify row_number() over (partition by sought_role, player_id order by season desc) = 1
