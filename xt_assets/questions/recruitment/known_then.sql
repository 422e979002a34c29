-- These hide the published tables of the same names, and have only the `known_matches`.
{% for name in ["matches", "appearances", "player_match_ratings", "team_match_ratings"] %}
create temporary view {{ name }} as from xt.main.{{ name }} where match_id in (select match_id from known_matches);
{% endfor %}

create temporary view all_matches as
from xt.main.all_matches where has_events and match_id in (select match_id from known_matches);

-- The marts are run without their tables' schemas.
create temporary view listed_births as from xt.staging.listed_births;

create temporary view holdings as
select * exclude (known) replace (known as matches_held)
from xt.staging.holdings
inner join (select league, season, count(*)::integer as known from known_matches group by all) using (league, season);

create temporary view team_ratings as
select league, season, team_id, team from xt.main.team_ratings semi join team_match_ratings using (league, season, team_id);

create temporary view player_ratings as
select *
from (select league, season, team_id, team, player_id, player, position, side from xt.main.player_ratings)
inner join (
    select league, season, team_id, player_id, count(*)::integer as matches, sum(minutes order by match_id) as minutes
    from player_match_ratings
    group by all
) using (league, season, team_id, player_id)
inner join (select league, season, player_id, role, role_side from player_roles) using (league, season, player_id);
