select
    concat_ws(
        ', ',
        printf('%s %d-%d %s', home_team, home_goals, away_goals, away_team),
        league || ' ' || season,
        kickoff::date,
        'match ' || match_id,
        (select 'matrix ' || min(matrix_id) from team_match_ratings where match_id = $match_id)
    ) as title,
    flag
from matches
where match_id = $match_id
