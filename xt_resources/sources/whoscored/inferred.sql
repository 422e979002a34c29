-- What had to be worked out for a match that came as a table of events.
select match_id, unnest(page.fromTable.inferred) as flag
from pages
where page.fromTable is not null
