-- The shots of period 5: wide, off the post, saved or scored.
with kicks as (
    select match_id, [e for e in page.events if e.period.value = 5 and e.type.value between 13 and 16] as taken
    from pages
)

select match_id, kick_no, e.teamId as team_id, e.playerId as player_id, e.type.value = 16 as scored
from (select match_id, unnest(taken) as e, generate_subscripts(taken, 1) as kick_no from kicks)
