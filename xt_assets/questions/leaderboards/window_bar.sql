-- Part of a season asks for half of its matches' minutes. All of it has the season's own bar.
with sides as (
    select count(*) as held from team_match_ratings
    semi join ({{ scope() }}) using (league, season)
    where team_id = coalesce($team_id, team_id)
)

select least(({{ season_bar() }}), 900, if(count(*) < (from sides), 45 * max(matches_ago), null)) from ({{ window() }})
