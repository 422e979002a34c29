-- A row for each team in each match.
with stored as (
    select wyId, dateutc, status, label, gameweek, groupName, unnest(map_values(teamsData)) as team
    from read_json(
        $file,
        format = 'array',
        compression = 'zstd',
        ignore_errors = true,
        columns = {
            wyId: 'bigint',
            dateutc: 'timestamp',
            status: 'varchar',
            label: 'varchar',
            gameweek: 'varchar',
            groupName: 'varchar',
            teamsData: 'map(varchar, struct(
                teamId bigint, side varchar, score integer, scoreET integer,
                formation struct(
                    lineup struct(playerId bigint, redCards integer)[],
                    bench struct(playerId bigint, redCards integer)[],
                    substitutions struct(playerIn bigint, playerOut bigint, minute integer)[]
                )
            ))'
        }
    )
)

select
    wyId as match_id,
    dateutc as kickoff,
    status = 'Played' as is_played,
    gameweek as round,
    -- A knockout match has the gameweek 0, and may keep the name of the last group.
    if(gameweek <> '0', groupName, null) as group_name,
    team.side as venue,
    team.teamId as team_id,
    -- A label reads "Burnley - AFC Bournemouth, 1 - 2".
    nullif(regexp_extract(label, '^(.*) - (.*), \d+ - \d+', ['home', 'away'])['home'], '') as home_label,
    nullif(regexp_extract(label, '^(.*) - (.*), \d+ - \d+', ['home', 'away'])['away'], '') as away_label,
    -- `score` leaves extra time out. `scoreET` is the total where there was any, and otherwise 0.
    case when team.score is not null then greatest(team.score, team.scoreET) end as goals,
    team.formation.lineup as starters,
    team.formation.bench as bench,
    team.formation.substitutions as substitutions
from stored
where wyId is not null
