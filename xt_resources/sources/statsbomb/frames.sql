-- Where the players stood at the events, in our metres. `files` has the 360 file of each match that has one.
-- A shot has a frame of its own, which the provider placed with more care, so there the camera gives only its view.
with filmed as (
    select distinct on (frame.event_uuid) frame.event_uuid as id, frame.visible_area as area, frame.freeze_frame as seen
    from (
        select unnest(from_json(content, '[{
            "event_uuid": "varchar", "visible_area": "double[]",
            "freeze_frame": [{"teammate": "boolean", "actor": "boolean", "keeper": "boolean", "location": "double[]"}]
        }]')) as frame
        from files
    )
),

framed as (
    select
        match_id,
        3 * index + 1 as event_no,
        area,
        coalesce(len(around_shot) > 0, false) as is_placed,
        list_filter(
            if(
                is_placed,
                [
                    {'teammate': p.teammate, 'actor': false, 'keeper': p.position.id = 1, 'location': p.location}
                    for p in around_shot
                ],
                seen
            ),
            lambda p: abs(p.location[1]) < 200 and abs(p.location[2]) < 200
        ) as players
    from loaded
    left join filmed using (id)
    -- Nothing is drawn or reckoned from the frames of receipts, pressures and duels.
    where period <= 4 and kind in ('Pass', 'Carry', 'Dribble', 'Shot')
),

sided as (
    select
        *,
        [p.location for p in players if p.teammate and p.actor is not true] as teammates,
        [p.location for p in players if p.teammate is not true and p.keeper is not true] as opponents,
        [p.location for p in players if p.teammate is not true and p.keeper][1] as keeper,
        [p.location for p in players if p.actor][1] as actor,
        [[area[nth], area[nth + 1]] for nth in range(1, len(area), 2)] as corners
    from framed
    where len(players) > 0
)

select
    match_id,
    event_no,
    if(is_placed, 'shot', 'camera') as kind,
    [p[1] * 105 / 120 for p in teammates]::float[] as teammates_x,
    [(80 - p[2]) * 68 / 80 for p in teammates]::float[] as teammates_y,
    [p[1] * 105 / 120 for p in opponents]::float[] as opponents_x,
    [(80 - p[2]) * 68 / 80 for p in opponents]::float[] as opponents_y,
    keeper[1] * 105 / 120 as keeper_x,
    (80 - keeper[2]) * 68 / 80 as keeper_y,
    [p[1] * 105 / 120 for p in corners]::float[] as visible_x,
    [(80 - p[2]) * 68 / 80 for p in corners]::float[] as visible_y,
    actor[1] * 105 / 120 as actor_x,
    (80 - actor[2]) * 68 / 80 as actor_y
from sided
