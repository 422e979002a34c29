-- What had to be worked out for a match that came as a table of events.
select match_id, unnest(json_extract_string(content, '$[0].from_table.inferred[*]')) as flag
from (from files where starts_with(content, '[{"from_table"'))
