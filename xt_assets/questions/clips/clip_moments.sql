-- When each moment runs, and who did what. A moment of several actions is named for its last.
with wanted as (
    select
        unnest(range(len($match_ids::bigint[]))) as place,
        unnest($match_ids::bigint[]) as match_id,
        unnest($firsts::integer[]) as first_no,
        unnest($lasts::integer[]) as last_no
),

play as materialized (
    select
        match_id, action_no, period, seconds, minute, is_home, player_id, type, xg, xt, provider_event_id,
        {{ clip_action() }} as action
    from actions
    semi join (select match_id, unnest([first_no, last_no, last_no + 1]) as action_no from wanted) using (match_id, action_no)
)

select
    place,
    main.match_id,
    home_team || ' v ' || away_team as match,
    kickoff,
    first_no as action_no,
    last_no as last_action_no,
    main.period,
    main.minute,
    -- A span that was asked for across a break keeps its part of the later period.
    if(opening.period = main.period, least(opening.seconds, main.seconds), 0) as seconds,
    -- A run lasts until the next action.
    greatest(main.seconds, least(coalesce(next.seconds, 0), main.seconds + 30), if(opening.period = main.period, opening.seconds, 0))
        as last_seconds,
    if(main.is_home, home_team, away_team) as team,
    player,
    main.action,
    main.provider_event_id,
    main.xg,
    main.xt
from wanted
inner join play as opening on opening.match_id = wanted.match_id and opening.action_no = first_no
inner join play as main on main.match_id = wanted.match_id and main.action_no = last_no
left join play as next on next.match_id = wanted.match_id and next.action_no = last_no + 1
    and next.period = main.period and main.type in ('carry', 'take_on')
inner join matches on matches.match_id = wanted.match_id
left join appearances on appearances.match_id = wanted.match_id and appearances.player_id = main.player_id
order by place
