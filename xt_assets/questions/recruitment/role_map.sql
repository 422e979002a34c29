-- The actions that show a role at work, in a player's season. `mapped` is attacking, defending or keeping.
with in_season as (
    select * from actions semi join (from coverage where ranked_with = $ranked_with) using (league, season)
    where season = $season and match_id in (select match_id from appearances where player_id = $player_id)
),

own as (
    select * from in_season where player_id = $player_id
),

marks as (
    select 'touch' as kind, start_x, start_y from own where is_open_play and $mapped <> 'keeping'

    union all by name
    select * exclude (player_id) replace (if(kind = 'take_on', 'carry', kind) as kind)
    from ({{ player_marks() }})
    where if(worth is not null, $mapped <> 'keeping', $mapped = 'defending')

    union all by name
    select if(success, 'goal', 'shot') as kind, start_x, start_y, xg as worth
    from own
    where type = 'shot' and $mapped = 'attacking'

    -- A keeper's map is drawn as the opponents attack it.
    union all by name
    select if(success, 'conceded', 'save') as kind, start_x, start_y, psxg as worth
    from in_season as shots
    semi join ({{ spells() }}) as keeper
        on keeper.match_id = shots.match_id
        and keeper.player_id = $player_id
        and keeper.team_id <> shots.team_id
        and shots.match_second between keeper.on_second and keeper.off_second
    where type = 'shot' and shot_result in ('goal', 'saved') and $mapped = 'keeping'
)

select * from marks where start_x is not null and start_y is not null order by all
