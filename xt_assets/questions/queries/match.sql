select *, (select min(matrix_id) from team_match_ratings where match_id = $match_id) as matrix_id
from matches
where match_id = $match_id
