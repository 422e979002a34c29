-- Parses each file once. A value of the wrong type becomes null, and so does a file that is not JSON.
create temp table pages as
select
    match_id,
    try(json_transform(content, '{
        "startTime": "VARCHAR", "score": "VARCHAR", "statusCode": "INTEGER", "fromTable": {"inferred": ["VARCHAR"]},
        "home": {"teamId": "BIGINT", "name": "VARCHAR", "players": [
            {"playerId": "BIGINT", "name": "VARCHAR", "position": "VARCHAR", "isFirstEleven": "BOOLEAN", "age": "INTEGER",
             "height": "INTEGER", "shirtNo": "INTEGER"}
        ], "formations": [
            {"formationName": "VARCHAR", "playerIds": ["BIGINT"], "startMinuteExpanded": "INTEGER", "endMinuteExpanded": "INTEGER"}
        ]},
        "away": {"teamId": "BIGINT", "name": "VARCHAR", "players": [
            {"playerId": "BIGINT", "name": "VARCHAR", "position": "VARCHAR", "isFirstEleven": "BOOLEAN", "age": "INTEGER",
             "height": "INTEGER", "shirtNo": "INTEGER"}
        ], "formations": [
            {"formationName": "VARCHAR", "playerIds": ["BIGINT"], "startMinuteExpanded": "INTEGER", "endMinuteExpanded": "INTEGER"}
        ]},
        "events": [{
            "minute": "SMALLINT", "second": "SMALLINT", "teamId": "BIGINT", "playerId": "BIGINT",
            "id": "BIGINT", "relatedPlayerId": "BIGINT",
            "x": "DOUBLE", "y": "DOUBLE", "endX": "DOUBLE", "endY": "DOUBLE", "isOwnGoal": "BOOLEAN",
            "goalMouthY": "DOUBLE", "goalMouthZ": "DOUBLE",
            "period": {"value": "SMALLINT"}, "type": {"value": "SMALLINT"}, "outcomeType": {"value": "SMALLINT"},
            "cardType": {"value": "SMALLINT"}, "qualifiers": [{"type": {"value": "SMALLINT"}}]
        }]
    }')) as page
from files;

-- Periods above 4 are the shoot-out and what happens before and after the match.
create temp table opta_events as
with listed as (
    select match_id, unnest(page.events) as e, unnest(range(1, len(page.events) + 1)) as event_no
    from pages
)

select
    match_id,
    event_no,
    e.id,
    e.period.value as period,
    -- The clock restarts at 45, 90 and 105. An unknown minute is written 32767.
    case when e.minute between 0 and 200
        then greatest((e.minute - [0, 45, 90, 105][e.period.value]) * 60 + coalesce(e.second, 0), 0)
    end as seconds,
    e.teamId as team_id,
    e.playerId as player_id,
    nullif(e.relatedPlayerId, 0) as related_player_id,
    e.type.value as code,
    coalesce(e.outcomeType.value = 1, false) as successful,
    coalesce(e.isOwnGoal, false) as is_own_goal,
    e.cardType.value as card,
    e.x, e.y, e.endX as end_x, e.endY as end_y,
    case when e.goalMouthY between 0 and 100 then e.goalMouthY end as mouth_y,
    case when e.goalMouthZ between 0 and 100 then e.goalMouthZ end as mouth_z,
    coalesce([q.type.value for q in e.qualifiers], []) as qualifiers
from listed
where e.period.value between 1 and 4;

create temp view results as
select
    match_id,
    try_cast(page.startTime as timestamp) as kickoff,
    page.home.teamId as home_team_id,
    page.home.name as home_team,
    page.away.teamId as away_team_id,
    page.away.name as away_team,
    try_cast(regexp_extract(page.score, '(\d+)\D+(\d+)', 1) as integer) as home_goals,
    try_cast(regexp_extract(page.score, '(\d+)\D+(\d+)', 2) as integer) as away_goals
from pages;
