-- As much of team_counts.sql as Understat gives.
with shooting as (
    select
        match_id,
        team_id,
        count(*) as shots,
        count(*) filter (situation = 'penalty') as penalties,
        sum(xg) filter (situation <> 'penalty') as npxg,
        sum(xg) filter (situation = 'open_play') as open_play_xg,
        sum(xg) filter (situation = 'set_piece') as set_piece_xg,
        count(*) filter (situation = 'set_piece' and result = 'goal') as set_piece_goals
    from understat_shots
    where league = $league and season = $season and result <> 'own_goal'
    group by all
)

select
    sides.*,
    if(is_home, home_xg, away_xg) as xg,
    if(is_home, home_deep, away_deep) as deep,
    nullif(if(is_home, home_ppda, away_ppda), 0) as ppda,
    if(has_shots, coalesce(columns(['shots', 'penalties', 'npxg', 'open_play_xg', 'set_piece_xg', 'set_piece_goals']), 0), null),
    -- Only each match's ratio is held. This weight takes it to be half down to the passes and half to the pressing.
    sqrt(ppda) as passes_allowed,
    null::double as xt,
    null::double as touches
from ({{ team_sides() }}) as sides
inner join understat_matches using (match_id)
left join shooting using (match_id, team_id)
where league = $league and season = $season
