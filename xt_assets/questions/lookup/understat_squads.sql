select *, sent_off_minute is not null as sent_off, 60 * sent_off_minute as off_second, sent_off_minute::varchar as off_minute
from understat_appearances
where {{ chosen() }}
