-- The matches that a report covers. A `span` is how many of each team's latest, and 0 is the whole season.
select span, sides.*
from ({{ team_sides() }}) as sides, unnest($spans::bigint[]) as asked (span)
qualify span = 0 or row_number() over (partition by span, team_id order by kickoff desc, match_id desc) <= span
