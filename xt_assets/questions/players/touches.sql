-- How often each player or team was on the ball in open play, in each cell of a grid.
select
    {{ kind() }}_id,
    least(floor(start_x * $along / 105), $along - 1)::integer as along,
    least(floor(start_y * $across / 68), $across - 1)::integer as across,
    count(*) as touches
from actions
where {{ subject_matches() }}
    and {{ in_phase() }}
    and is_open_play
    and start_x is not null
    and start_y is not null
    and {{ kind() }}_id is not null
group by all
