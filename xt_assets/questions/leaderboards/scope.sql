-- The league-seasons that a ranking draws on. Leagues come before tournaments.
select league, season, ranked_with, min_minutes
from coverage
semi join (
    from matches
    where coalesce($team_id in (home_team_id, away_team_id), true)
        and kickoff::date between coalesce($since, kickoff::date) and coalesce($until, kickoff::date)
) using (league, season)
where season = coalesce($season, season) and coalesce(list_contains(string_split($leagues, ','), league), true)
qualify is_tournament = min(is_tournament) over ()
