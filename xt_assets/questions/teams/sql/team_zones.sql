-- 6 zones along the pitch and 5 across, by where a move began. The team attacks towards x = 105 in both figures,
-- so what it concedes lies near x = 0.
with spans as ({{ team_spans() }}),

-- `xt` is of whole matches, for the league's average. A picture of a phase gives `in_phase`, to narrow the team's own.
by_match as (
    select
        match_id,
        team_id,
        least(floor(start_x / 17.5), 5) as along,
        least(floor(start_y / 13.6), 4) as across,
        sum(gain) as xt,
        sum(gain) filter ({{ in_phase() }}) as own_xt
    from ({{ team_gains() }})
    group by all
),

played as (select span, team_id, sum(minutes) / 90 as nineties from spans group by all),

created as (
    select span, team_id, along, across, sum(own_xt) as created from spans inner join by_match using (match_id, team_id) group by all
),

conceded as (
    select span, spans.team_id, 5 - along as along, 4 - across as across, sum(own_xt) as conceded
    from spans
    inner join by_match on spans.match_id = by_match.match_id and spans.opponent_id = by_match.team_id
    group by all
),

usual as (
    select along, across, sum(xt) / (select sum(minutes) / 90 from ({{ team_sides() }})) as xt from by_match group by all
),

mirrored as (select 5 - along as along, 4 - across as across, xt from usual)

select
    span,
    team_id,
    17.5::double * along as x_min,
    17.5::double * (along + 1) as x_max,
    (13.6 * across)::double as y_min,
    (13.6 * (across + 1))::double as y_max,
    round(coalesce(created, 0) / nineties, 9) as created_per90,
    if($has_league, round(coalesce(usual.xt, 0), 9), null) as league_created_per90,
    round(coalesce(conceded, 0) / nineties, 9) as conceded_per90,
    if($has_league, round(coalesce(mirrored.xt, 0), 9), null) as league_conceded_per90
from played
cross join range(6) as lengths (along)
cross join range(5) as widths (across)
left join created using (span, team_id, along, across)
left join conceded using (span, team_id, along, across)
left join usual using (along, across)
left join mirrored using (along, across)
order by span, team_id, x_min, y_min
