-- The events of the matches in `files`, flat. A value of the wrong type becomes null.
with stored as (
    select match_id, unnest(from_json(content, '[{
        "id": "varchar", "index": "integer", "period": "integer", "timestamp": "time", "location": "double[]",
        "duration": "double", "under_pressure": "boolean", "counterpress": "boolean",
        "type": {"name": "varchar"}, "play_pattern": {"name": "varchar"},
        "team": {"id": "bigint"}, "player": {"id": "bigint"}, "position": {"id": "integer"},
        "pass": {
            "end_location": "double[]", "cross": "boolean", "through_ball": "boolean", "aerial_won": "boolean",
            "type": {"name": "varchar"}, "outcome": {"name": "varchar"}, "height": {"name": "varchar"},
            "body_part": {"name": "varchar"}, "technique": {"name": "varchar"}, "recipient": {"id": "bigint"}
        },
        "shot": {
            "statsbomb_xg": "double", "key_pass_id": "varchar", "first_time": "boolean", "aerial_won": "boolean",
            "end_location": "double[]",
            "freeze_frame": [{"teammate": "boolean", "position": {"id": "integer"}, "location": "double[]"}],
            "type": {"name": "varchar"}, "outcome": {"name": "varchar"}, "body_part": {"name": "varchar"}
        },
        "carry": {"end_location": "double[]"},
        "dribble": {"outcome": {"name": "varchar"}},
        "duel": {"type": {"name": "varchar"}, "outcome": {"name": "varchar"}},
        "50_50": {"outcome": {"name": "varchar"}},
        "interception": {"outcome": {"name": "varchar"}},
        "clearance": {"aerial_won": "boolean", "body_part": {"name": "varchar"}},
        "miscontrol": {"aerial_won": "boolean"},
        "ball_recovery": {"recovery_failure": "boolean"},
        "block": {"deflection": "boolean"},
        "goalkeeper": {"type": {"name": "varchar"}, "outcome": {"name": "varchar"}},
        "injury_stoppage": {"in_chain": "boolean"},
        "foul_committed": {"card": {"name": "varchar"}},
        "bad_behaviour": {"card": {"name": "varchar"}},
        "substitution": {"replacement": {"id": "bigint", "name": "varchar"}},
        "tactics": {
            "formation": "integer",
            "lineup": [{"player": {"id": "bigint", "name": "varchar"}, "position": {"id": "integer"}, "jersey_number": "integer"}]
        }
    }]')) as event
    from files
)

select
    match_id,
    event.id,
    event.index,
    event.period,
    epoch(event.timestamp) as seconds,
    event.team.id as team_id,
    event.player.id as player_id,
    event.position.id as spot,
    event.type.name as kind,
    coalesce(event.pass.type.name, event.shot.type.name, event.duel.type.name, event.goalkeeper.type.name, '')
        as detail,
    coalesce(
        event.pass.outcome.name, event.shot.outcome.name, event.dribble.outcome.name, event.duel.outcome.name,
        event."50_50".outcome.name, event.interception.outcome.name, event.goalkeeper.outcome.name,
        if(event.ball_recovery.recovery_failure, 'Fail', '')
    ) as outcome,
    event.location[1] as x,
    event.location[2] as y,
    coalesce(event.pass.end_location[1], event.carry.end_location[1]) as to_x,
    coalesce(event.pass.end_location[2], event.carry.end_location[2]) as to_y,
    event.shot.end_location[1] as shot_x,
    event.shot.end_location[2] as shot_y,
    event.shot.end_location[3] as shot_z,
    coalesce(event.pass.body_part.name, event.shot.body_part.name, event.clearance.body_part.name) as played_with,
    event.pass.cross as is_crossed,
    event.pass.height.name = 'High Pass' as is_high,
    case event.pass.height.name when 'Ground Pass' then 'ground' when 'Low Pass' then 'low' when 'High Pass' then 'high' end
        as pass_height,
    event.pass.recipient.id as intended_receiver_id,
    event.under_pressure,
    event.counterpress,
    event.duration,
    event.pass.through_ball or event.pass.technique.name = 'Through Ball' as is_through,
    coalesce(event.pass.aerial_won, event.shot.aerial_won, event.clearance.aerial_won, event.miscontrol.aerial_won)
        as won_in_air,
    event.shot.first_time,
    event.shot.freeze_frame as around_shot,
    event.shot.key_pass_id,
    event.shot.statsbomb_xg as recorded_xg,
    event.play_pattern.name = 'From Counter' as is_counter_attack,
    event.block.deflection as is_deflection,
    event.injury_stoppage.in_chain as play_goes_on,
    coalesce(event.foul_committed.card.name, event.bad_behaviour.card.name) in ('Red Card', 'Second Yellow')
        as is_red_card,
    coalesce(event.foul_committed.card.name, event.bad_behaviour.card.name) = 'Yellow Card' as is_yellow_card,
    event.substitution.replacement,
    event.tactics.formation,
    if(kind = 'Starting XI', event.tactics.lineup, null) as starters
from stored
