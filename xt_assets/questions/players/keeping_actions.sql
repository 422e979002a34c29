-- The few actions that tell who was in goal and who stopped a shot.
with played as not materialized (from actions where {{ subject_matches() }})

select {{ columns() }}
from played
where type in ('shot', 'save', 'claim')
    or keeper_action is not null
    or restart = 'goal_kick'
    or (match_id, action_no - 1) in (select match_id, action_no from played where type = 'shot')
order by match_id, action_no
