select
    min({{ kind() }}) as name,
    string_agg(distinct team, ' / ' order by team) as teams,
    league,
    season,
    list(match_id order by match_id) as match_ids,
    sum(minutes) as minutes,
    min(matrix_id) as matrix_id
from {{ kind() }}_match_ratings
inner join coverage using (league, season)
where {{ kind() }}_id = $id
    and league = coalesce($league, league)
    and season = coalesce($season, season)
    and match_id = coalesce($match_id, match_id)
group by league, season, is_tournament
order by is_tournament, season desc, minutes desc, league
limit 1
