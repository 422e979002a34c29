-- A player's matches added up: by season, or by season and club.
select
    season,
    ranked_with,
    player_id,
    {{ club() }}
    min(day) as first_day,
    max(day) as last_day,
    count(*)::integer as matches,
    (count(*) filter (started))::integer as starts,
    round(sum(minutes), 9) as minutes,
    sum(columns(['goals', 'assists', 'shots', 'key_passes']))::integer,
    round(sum(columns(['xg', 'xa', 'xt'])), 9),
    sum(columns(['tackles', 'interceptions', 'saves', 'goals_conceded']))::integer,
    round(sum(columns(['goals_prevented', 'goals_added'])), 9)
from ({{ player_matches() }})
group by all
order by player_id, season, ranked_with, first_day
