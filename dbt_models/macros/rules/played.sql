{% macro played() %}
-- Where and how much a player played. Reads `spells`, and combines the rows of one player that share a `pool`.
select
    pool,
    player_id,
    first(league order by season desc, in_league desc, league) as league,
    max(season) as season,
    first(ranked_with order by season desc, in_league desc, league) as ranked_with,
    string_agg(team, ' / ' order by for_team desc, team_id) filter (is_latest) as team,
    list(team_id order by for_team desc, team_id) filter (is_latest) as team_ids,
    sum(matches)::integer as matches,
    round(sum(minutes), 9) as minutes
from (
    select
        *,
        sum(minutes) over (partition by pool, player_id, league, season) as in_league,
        sum(minutes) over (partition by pool, player_id, team_id) as for_team,
        row_number() over (partition by pool, player_id, team_id order by season desc, league) = 1 as is_latest
    from spells
) as by_team
group by pool, player_id
{% endmacro %}
