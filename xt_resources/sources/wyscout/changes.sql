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

as_written as (
    select match_id, team_id, nullif(playerIn, 0) as arriving_id, playerOut as leaving_id, minute
    from (select match_id, team_id, unnest(substitutions, recursive := true) from sides)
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
    from (select match_id, minute from as_written union select match_id, minute from red_cards)
    inner join periods using (match_id)
    where first_minute < minute or period = 1
    group by all
),

-- Starters who play to the end according to the sheet, and when each was last seen.
staying as (
    select match_id, team_id, player_id, coalesce(last_time, 0) as last_seen
    from (select match_id, team_id, unnest(starters).playerId as player_id from sides)
    left join player_spans using (match_id, team_id, player_id)
    anti join (select match_id, leaving_id as player_id from as_written) using (match_id, player_id)
    anti join red_cards using (match_id, player_id)
    anti join keepers using (player_id)
),

-- The sheet has the wrong player going off if they play on for ten minutes, while a team-mate is never seen again.
wrongly_named as (
    select distinct on (match_id, team_id) match_id, team_id, leaving_id, staying.player_id as gone_id
    from (from as_written inner join clock using (match_id, minute)) as sheet
    inner join staying using (match_id, team_id)
    semi join player_spans as named
        on named.match_id = sheet.match_id and named.player_id = leaving_id and third_last_time > at_time + 600
    where last_seen < at_time + 60
    order by match_id, team_id, minute, last_seen desc, gone_id
),

-- Substitutes who have events although the sheet does not bring them on.
unlisted as (
    select *, row_number() over (partition by match_id, team_id order by first_time, player_id) as nth
    from player_spans
    anti join (select match_id, unnest(starters).playerId as player_id from sides) using (match_id, player_id)
    anti join (select match_id, arriving_id as player_id from as_written) using (match_id, player_id)
    -- One or two events of a player who is not even on the bench are a slip of the pen.
    where third_last_time is not null
        or first_time is not null and (match_id, player_id) in (select (match_id, unnest(bench).playerId) from sides)
),

-- The sheet has the wrong player coming on if they are never seen, and one of those is already playing by then.
wrongly_brought_on as (
    select distinct on (sheet.match_id, sheet.team_id) sheet.match_id, sheet.team_id, arriving_id
    from (from as_written inner join clock using (match_id, minute)) as sheet
    inner join unlisted using (match_id, team_id)
    inner join player_spans as leaving on leaving.match_id = sheet.match_id and leaving.player_id = leaving_id
    anti join player_spans as arriving on arriving.match_id = sheet.match_id and arriving.player_id = arriving_id
    where unlisted.third_last_time is not null and unlisted.first_time between leaving.last_time and at_time
    order by sheet.match_id, sheet.team_id, arriving_id nulls first
),

listed as (
    select
        match_id,
        team_id,
        if(is_wrong, null, arriving_id) as arriving_id,
        coalesce(gone_id, leaving_id) as leaving_id,
        minute
    from as_written
    left join wrongly_named using (match_id, team_id, leaving_id)
    left join (select *, true as is_wrong from wrongly_brought_on) using (match_id, team_id, arriving_id)
),

-- Those not on it fill the sheet's blanks in order. The events also narrow each time down: it is after the one
-- player's last event, and before the other's first.
on_the_sheet as (
    select
        sheet.match_id,
        sheet.team_id,
        leaving_id,
        coalesce(sheet.arriving_id, unlisted.player_id) as arriving_id,
        least(
            greatest(at_time, leaving.last_time + 0.001),
            coalesce(arriving.first_time, unlisted.first_time) - 0.001
        ) as at_time,
        arriving.last_time as arrival_last_seen
    from (
        select *, row_number() over (partition by match_id, team_id, arriving_id order by minute, leaving_id) as nth
        from listed
    ) as sheet
    inner join clock using (match_id, minute)
    left join unlisted
        on (unlisted.match_id, unlisted.team_id, unlisted.nth) = (sheet.match_id, sheet.team_id, if(sheet.arriving_id is null, sheet.nth, 0))
    left join player_spans as leaving on leaving.match_id = sheet.match_id and leaving.player_id = leaving_id
    left join player_spans as arriving on arriving.match_id = sheet.match_id and arriving.player_id = sheet.arriving_id
),

-- The sheet never shows a substitute being replaced, and can miss a starter. It is the one who is not seen again.
replaceable as (
    select match_id, team_id, arriving_id as leaving_id, greatest(arrival_last_seen, at_time) as last_seen, false as started
    from on_the_sheet
    union all
    select match_id, team_id, player_id, last_seen, true
    from staying
    anti join (select match_id, gone_id as player_id from wrongly_named) using (match_id, player_id)
),

off_the_sheet as (
    select distinct on (match_id, team_id)
        match_id,
        team_id,
        leaving_id,
        player_id as arriving_id,
        greatest(first_time - 60, last_seen + 0.001, floor(first_time / 10000) * 10000) as at_time
    from unlisted
    anti join (select match_id, arriving_id as player_id from on_the_sheet) using (match_id, player_id)
    inner join replaceable using (match_id, team_id)
    where last_seen < first_time and (not started or third_last_time is not null)
    order by match_id, team_id, nth, started, last_seen, leaving_id
),

substitutions as (
    select *, row_number() over (order by match_id, at_time, leaving_id) as number
    from (from on_the_sheet union all by name from off_the_sheet)
),

dismissals as (
    select
        match_id,
        team_id,
        player_id,
        coalesce(if(third_last_time > red_card_time, null, red_card_time), greatest(at_time, last_time)) + 0.001 as at_time,
        true as success
    from red_cards
    inner join clock using (match_id, minute)
    left join player_spans using (match_id, team_id, player_id)
    union
    -- A card that the sheet lacks may be a stray tag, so it is handed on without success.
    select match_id, team_id, player_id, red_card_time + 0.001, false
    from player_spans
    anti join red_cards using (match_id, player_id)
    where red_card_time is not null
),

changes as (
    select match_id, team_id, leaving_id as player_id, 'substitution_off' as type, at_time, 2 * number as turn, true as success
    from substitutions
    union all
    select match_id, team_id, arriving_id, 'substitution_on', at_time, 2 * number + 1, true from substitutions
    union all
    select match_id, team_id, player_id, 'dismissal', at_time, 0, success from dismissals
    union all
    select match_id, null, null, 'period_end', period * 10000 + length, 1000000000, true from periods
)

select
    changes.match_id,
    period,
    greatest(least(round(at_time - period * 10000, 6), length), 0) as seconds,
    team_id,
    player_id,
    type,
    success
from changes
inner join periods on periods.match_id = changes.match_id and period = floor((at_time + 1) / 10000)
order by changes.match_id, period, seconds, turn, player_id
