-- A match cut wherever anything that makes a phase changes: the period, the score or an eleven, and every `$step`
-- minutes. Each second and each action is in one stretch, so any phase is some of them, and phases add up.
with play as materialized (
    select match_id, action_no, period, seconds, match_second, type, success, is_home from ({{ match_play() }})
),

lengths as (select match_id, home_team_id, 60 * minutes as full_time from ({{ match_rows() }})),

periods as materialized (
    select *, lead(began, 1, full_time) over (partition by match_id order by period) as ended
    from (select match_id, period, round(max(match_second - seconds), 3) as began from play group by all)
    inner join lengths using (match_id)
),

-- An action at the whistle belongs to the period that it ends.
clock as (
    select match_id, list(least(greatest(round(match_second, 3), began), round(ended - 0.001, 3))) as action_times
    from play
    inner join periods using (match_id, period)
    group by match_id
),

-- Stoppage time goes with the last minute of its period.
ticks as (
    select match_id, round(began + 60 * played, 3) as second, period, [0, 45, 90, 105][period] + played as minute
    from (select *, unnest(range(0, if(period <= 2, 45, 15), $step)) as played from periods)
    where played = 0 or second < ended
),

-- The foul is often timed at the same second as its card, and belongs before it.
crossings as (
    select distinct match_id, team_id = home_team_id as is_home, player_id, full_time,
        round(crossed + if(is_card, 0.002, 0), 3) as second, is_card
    from (
        select match_id, team_id, player_id, unnest([on_second, off_second] || coalesce(breaks, [])) as crossed,
            sent_off and crossed = off_second as is_card
        from ({{ match_squads() }})
    )
    inner join lengths using (match_id)
    where second > 0 and second < full_time - 0.01
),

-- Changes within a minute of each other are made at one stoppage, and bring one new eleven.
changes as (
    select match_id, second, is_home, is_card,
        coalesce(second - lag(second) over (partition by match_id, is_home order by second, player_id) > 60, true) as is_new
    from crossings
),

cuts as (
    select * exclude (action_times), 1 + len(list_filter(action_times, lambda acted: acted < second)) as first_no
    from (from ticks union all by name (from changes where is_new or is_card))
    left join clock using (match_id)
    union all by name
    select match_id, round(match_second, 3) as second, is_home = (type = 'shot') as is_home, true as is_goal,
        action_no + 1 as first_no
    from play
    where type = 'own_goal' or type = 'shot' and success
),

states as (
    select distinct
        match_id,
        first_no::integer as first_no,
        second,
        max(second) over so_far as start_second,
        max(period) over so_far as period,
        (max(minute) over so_far)::integer as minute,
        count(*) filter (is_goal and is_home) over so_far as home_score,
        count(*) filter (is_goal and not is_home) over so_far as away_score,
        count(*) filter (is_card and is_home) over so_far as home_red_cards,
        count(*) filter (is_card and not is_home) over so_far as away_red_cards,
        1 + count(*) filter (is_new and is_home) over so_far as home_eleven,
        1 + count(*) filter (is_new and not is_home) over so_far as away_eleven
    from cuts
    window so_far as (partition by match_id order by first_no, second)
)

select
    * exclude (second, home_team_id, full_time, actions),
    lead(start_second, 1, full_time) over in_order - start_second as seconds,
    (lead(first_no, 1, actions + 1) over in_order - 1)::integer as last_no,
    row_number() over in_order as stretch
from states
inner join lengths using (match_id)
inner join (select match_id, max(action_no) as actions from play group by all) using (match_id)
window in_order as (partition by match_id order by first_no, second)
-- Not `seconds > 0`, which in a join with actions would mean theirs, and be worked out again for each.
qualify lead(start_second, 1, full_time) over in_order > start_second or last_no >= first_no
order by match_id, stretch
