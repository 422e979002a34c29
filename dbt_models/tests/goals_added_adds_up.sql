-- The six parts add up to goals added, a match's players to their team, and matches to the season.
{% set parts = ['passing', 'carrying', 'receiving', 'shooting', 'defending', 'goalkeeping'] %}

with player_matches as ({{ just_loaded('player_match_ratings') }}),

players as ({{ just_loaded('player_ratings') }}),

team_matches as ({{ just_loaded('team_match_ratings') }}),

teams as ({{ just_loaded('team_ratings') }}),

by_side as (
    select league, season, match_id, team_id, sum(goals_added) as summed from player_matches group by all
),

by_player as (
    select league, season, team_id, player_id, sum(goals_added) as summed from player_matches group by all
),

by_team as (
    select league, season, team_id, sum(goals_added) as summed from team_matches group by all
),

sums as (
    {% for rated in ['player_matches', 'players', 'team_matches', 'teams'] %}
    select 'parts of {{ rated }}' as what, team_id, goals_added, {{ parts | join('_added + ') }}_added as summed
    from {{ rated }}
    union all
    {% endfor %}
    select 'players of a side', team_id, goals_added, summed
    from team_matches inner join by_side using (league, season, match_id, team_id)
    union all
    select 'matches of a player', team_id, goals_added, summed
    from players inner join by_player using (league, season, team_id, player_id)
    union all
    select 'matches of a team', team_id, goals_added, summed
    from teams inner join by_team using (league, season, team_id)
)

select what, team_id
from sums
where abs(goals_added - summed) > 1e-6 or (goals_added is null) <> (summed is null)
