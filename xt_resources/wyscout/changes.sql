-- Substitutions, dismissals and the ends of periods, which Wyscout's events lack.
-- Times here are on one line: 10,000 for each period, plus the seconds into it.
with periods as (
    select
        match_id,
        period,
        [0, 45, 90, 105][period] as first_minute,
        greatest(last_second, if(period <= 2, 45, 15) * 60) as length
    from period_spans
),

listed as (
    select match_id, team_id, unnest(substitutions, recursive := true) from sides
),

red_cards as (
    select match_id, team_id, playerId as player_id, redCards as minute
    from (select match_id, team_id, unnest(starters || bench, recursive := true) from sides)
    where redCards > 0
),

-- The team sheet gives whole minutes. Take the middle of each, but the 46th for a change at half-time.
clock as (
    select
        match_id,
        minute,
        arg_max(
            period * 10000 + if(minute = first_minute + 1, 0, least((minute - first_minute - 0.5) * 60, length)),
            period
        ) as at_time
    from (select match_id, minute from listed union select match_id, minute from red_cards)
    join periods using (match_id)
    where first_minute < minute or period = 1
    group by all
),

-- The events narrow that down: after the one player's last, and before the other's first.
substitutions as (
    select
        listed.*,
        row_number() over (order by listed.match_id, minute, playerOut, playerIn) as number,
        least(greatest(at_time, leaving.last_time + 0.001), arriving.first_time - 0.001) as at_time
    from listed
    join clock using (match_id, minute)
    left join player_spans as leaving on leaving.match_id = listed.match_id and leaving.player_id = playerOut
    left join player_spans as arriving on arriving.match_id = listed.match_id and arriving.player_id = playerIn
),

dismissals as (
    select
        match_id,
        team_id,
        player_id,
        coalesce(red_card_time, greatest(at_time, last_time)) + 0.001 as at_time
    from red_cards
    join clock using (match_id, minute)
    left join player_spans using (match_id, team_id, player_id)
    union
    select match_id, team_id, player_id, red_card_time + 0.001 from player_spans where red_card_time is not null
),

changes as (
    select match_id, team_id, playerOut as player_id, 'substitution_off' as type, at_time, 2 * number as turn
    from substitutions
    union all
    select match_id, team_id, nullif(playerIn, 0), 'substitution_on', at_time, 2 * number + 1 from substitutions
    union all
    select match_id, team_id, player_id, 'dismissal', at_time, 0 from dismissals
    union all
    select match_id, null, null, 'period_end', period * 10000 + length, 1000000000 from periods
)

select
    changes.match_id,
    period,
    greatest(least(round(at_time - period * 10000, 6), length), 0) as seconds,
    team_id,
    player_id,
    type
from changes
join periods on periods.match_id = changes.match_id and period = floor((at_time + 1) / 10000)
order by changes.match_id, period, seconds, turn, player_id
