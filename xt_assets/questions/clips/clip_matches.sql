-- The matches to choose from, with the last first.
select match_id
from matches
where (len($leagues::text[]) = 0 or list_contains($leagues::text[], league))
    and season = coalesce($season, season)
    and (len($match_ids::bigint[]) = 0 or list_contains($match_ids::bigint[], match_id))
    and coalesce($team_id in (home_team_id, away_team_id), true)
    and coalesce($opponent_id in (home_team_id, away_team_id), true)
    and ($player_id is null or match_id in (select match_id from appearances where player_id = $player_id))
order by kickoff desc, match_id desc
