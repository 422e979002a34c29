-- A competition's list of matches.
with stored as (
    select unnest(from_json($content, '[{
        "match_id": "bigint", "match_date": "date", "kick_off": "time",
        "home_score": "integer", "away_score": "integer",
        "match_week": "varchar", "competition_stage": {"name": "varchar"},
        "home_team": {"home_team_id": "bigint", "home_team_name": "varchar", "home_team_group": "varchar"},
        "away_team": {"away_team_id": "bigint", "away_team_name": "varchar"}
    }]'), recursive := true)
)

select distinct on (match_id)
    match_id,
    match_date + coalesce(kick_off, time '00:00') as kickoff,
    home_team_id,
    home_team_name as home_team,
    away_team_id,
    away_team_name as away_team,
    home_score as home_goals,
    away_score as away_goals,
    home_score is not null as is_played,
    name as stage,
    match_week as round,
    home_team_group as group_name
from stored
