-- The matches that a report covers. A `span` is how many of each team's latest, and 0 is the whole season.
select
    unnest(list_filter($spans::bigint[], lambda span: span = 0 or recency <= span)) as span,
    match_id,
    kickoff,
    minutes,
    team_id,
    opponent_id
from (
    select *, row_number() over (partition by team_id order by kickoff desc, round desc, match_id desc) as recency
    from ({{ team_sides() }})
    where team_id = coalesce($team_id, team_id)
)
