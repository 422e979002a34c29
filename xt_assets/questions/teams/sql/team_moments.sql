-- The best few examples of each kind of moment that is wanted, in a report's matches. `is_own` is false for those of
-- the team's opponents. The rules are those of the figures in `stages/results/team_matches.sql`.
with wanted as (
    select
        unnest(range(len($kinds::text[]))) as place,
        unnest($wanted_spans::bigint[]) as span,
        unnest($team_ids::bigint[]) as team_id,
        unnest($kinds::text[]) as kind,
        unnest($are_own::boolean[]) as is_own
),

seen as materialized (
    select place, kind, match_id, kickoff, if(is_own, team_id, opponent_id) as team_id
    from wanted
    inner join ({{ team_spans() }}) using (span, team_id)
),

play as not materialized (
    select
        *,
        sqrt((end_x - start_x) ** 2 + (end_y - start_y) ** 2) as metres,
        coalesce(rated_xt, if(is_cross and is_open_play and success, xt, null)) as threat,
        is_open_play and type in ('tackle', 'interception', 'foul', 'block', 'clearance') and not in_possession as is_defending
    from actions
    where league = $league and season = $season and match_id in (select match_id from seen)
),

restarts as (select match_id, team_id, action_no, kind, is_delivery from staging.team_restarts where league = $league and season = $season),

-- A shot from a set piece is shown from the delivery, unless that was long before.
set_piece_shots as (
    select
        shots.match_id,
        shots.team_id,
        if(shots.action_no - restarts.action_no <= 8, restarts.action_no, shots.action_no) as first_no,
        shots.action_no,
        situation,
        xg
    from (from play where type = 'shot' and situation in ('corner', 'set_piece', 'direct_free_kick')) as shots
    asof left join restarts
        on shots.match_id = restarts.match_id and shots.team_id = restarts.team_id and shots.action_no >= restarts.action_no
),

moves as materialized (
    select *, end_seconds - start_seconds as seconds, lag(team_id) over (partition by match_id order by possession_no) as lost_by
    from possession_chains
    inner join (
        select match_id, possession_no, min(action_no) as first_no, max(action_no) as action_no
        from play where in_possession group by all
    ) using (match_id, possession_no)
    where league = $league and season = $season
),

moments as (
    {% for kind, test, worth in [
        ("shots", "type = 'shot' and situation <> 'penalty'", "xg"),
        ("open-play shots", "type = 'shot' and situation in ('open_play', 'fast_break')", "xg"),
        ("breaks", "type = 'shot' and situation = 'fast_break'", "xg"),
        ("threat", "rated_xt > 0", "rated_xt"),
        ("left", "threat > 0 and start_y > 68 * 2 / 3", "threat"),
        ("right", "threat > 0 and start_y < 68 / 3", "threat"),
        ("deep", "type = 'pass' and success and restart is null and not is_cross and (105 - end_x) ** 2 + (34 - end_y) ** 2 <= 400", "xt"),
        ("long passes", "type = 'pass' and is_open_play and not is_cross and metres >= 30", "xt"),
        ("crosses", "is_cross and is_open_play", "xt"),
        ("long goal kicks", "restart = 'goal_kick' and end_x >= 40", "success::integer"),
        ("short goal kicks", "restart = 'goal_kick' and end_x < 40", "success::integer"),
        ("high defending", "is_defending and type <> 'foul'", "start_x"),
        ("deep defending", "is_defending and type <> 'foul'", "-start_x"),
        ("offsides", "is_offside", "-start_x"),
        ("long throws", "restart = 'throw_in' and (match_id, action_no) in (select (match_id, action_no) from restarts where is_delivery)", "xt"),
    ] %}
    {% if kind in kinds() %}
    select '{{ kind }}' as kind, match_id, team_id, action_no as first_no, action_no, {{ worth }} as worth, null as passes
    from play where {{ test }}
    union all
    {% endif %}
    {% endfor %}
    select unnest(['set pieces', if(situation = 'corner', 'corners', 'free kicks and throws')]) as kind, match_id, team_id, first_no, action_no, xg as worth, null as passes
    from set_piece_shots
    union all
    select 'long moves', match_id, team_id, first_no, action_no, coalesce(xg, 0) + coalesce(xt, 0), passes
    from moves where passes >= 8 and end_x >= 70 and seconds <= 75
    union all
    select 'fast moves', match_id, team_id, first_no, action_no, coalesce(xg, 0) + coalesce(xt, 0), passes
    from moves where end_x - start_x >= 40 and end_x >= 70 and seconds <= 15 and passes <= 4
    union all
    select 'high turnovers', match_id, team_id, first_no, action_no, coalesce(xg, 0) + coalesce(xt, 0), passes
    from moves where began_with in ('tackle', 'interception', 'recovery') and start_x >= 65 and team_id <> lost_by
)

select place, match_id, first_no, action_no, passes
from seen
inner join moments using (kind, match_id, team_id)
qualify row_number() over (partition by place order by worth desc nulls last, kickoff desc, match_id, action_no) <= $each
order by place, worth desc nulls last, kickoff desc, match_id, action_no
