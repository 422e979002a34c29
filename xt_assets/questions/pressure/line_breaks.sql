-- A player's or a team's line-breaking passes, with those that end nearest to goal last.
select match_id, action_no, player, receiver, start_x, start_y, end_x, end_y, opponents_taken_out, is_between_lines
from named_actions
where {{ subject_matches() }} and {{ kind() }}_id = $id and is_line_breaking
order by (105 - end_x) ** 2 + (34 - end_y) ** 2 desc, match_id, action_no
