select league, against, metric, movers, full_moves, is_ratio, strength, low, high
from league_strengths
where against = $against and metric = $metric and is_keepers = $is_keepers
order by strength desc nulls last, league
