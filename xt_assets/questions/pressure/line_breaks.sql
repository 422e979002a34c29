-- A player's or a team's line-breaking passes, the most dangerous last.
select match_id, action_no, player, receiver, start_x, start_y, end_x, end_y, opponents_taken_out, is_between_lines
from named_actions
where {{ subject_matches() }} and {{ kind() }}_id = $id and is_line_breaking
order by xt nulls first, match_id, action_no
