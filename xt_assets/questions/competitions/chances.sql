-- The chance of a goal from each of a team's attacks. One attack yields at most one goal, however many shots it has.
with shots as (
    select match_id, team_id, possession_no as attack, xg
    from actions
    where league = $league and season = $season and $has_events and type = 'shot'
    union all
    -- Understat records no possessions, so an attack is a team's shots in one minute.
    select match_id, team_id, minute, xg
    from understat_shots
    where league = $league and season = $season and not $has_events and result <> 'own_goal'
),

attacks as (
    select match_id, team_id, attack, 1 - product(1 - xg) as chance, count(xg) = count(*) as is_valued
    from shots
    group by match_id, team_id, attack
)

select match_id, team_id, list_sort(list(round(chance, 9))) as chances
from attacks
group by match_id, team_id
having bool_and(is_valued)
