-- Where and when a team presses, in the matches that record pressures. Its flanks and thirds are its own.
with spans as ({{ team_spans() }}),

parts as (
    select
        match_id,
        team_id,
        won_ball,
        unnest([
            1 + least(floor(x / 35), 2),
            6 - least(floor(y / 68 * 3), 2),
            if(period > 2, 13, 4 + 3 * period + least(floor(seconds / 900), 2)),
            15 - sign(goal_difference),
            if(is_counterpress, 17, null)
        ]::integer[]) as place
    from pressures
    where league = $league and season = $season
),

by_match as (
    select match_id, team_id, place, count(*) as pressures, count(*) filter (won_ball) as regains
    from parts
    group by all
),

totals as (
    select match_id, team_id, pressures from team_match_ratings
    where league = $league and season = $season and pressures is not null
),

usual as (
    select place, sum(pressures) / (select sum(pressures) from totals) as share, sum(regains) / sum(pressures) as won
    from by_match
    group by all
),

played as (
    select span, team_id, count(*) as matches, sum(pressures) as in_all
    from spans
    inner join totals using (match_id, team_id)
    group by all
),

own as (
    select span, team_id, place, sum(pressures) as pressures, sum(regains) as regains
    from spans
    inner join by_match using (match_id, team_id)
    group by all
)

select
    span,
    team_id,
    case when place <= 3 then 'third' when place <= 6 then 'flank' when place <= 13 then 'minutes'
        when place <= 16 then 'score' else 'moment' end as split,
    [
        'own third', 'middle third', 'final third', 'left', 'centre', 'right',
        '1-15', '16-30', '31-45', '46-60', '61-75', '76-90', 'extra time', 'ahead', 'level', 'behind', 'counterpress'
    ][place] as part,
    round(pressures / matches, 9) as per_match,
    round(pressures / in_all, 9) as share,
    if($has_league, round(usual.share, 9), null) as league_share,
    round(regains / pressures, 9) as won_share,
    if($has_league, round(usual.won, 9), null) as league_won_share
from own
inner join played using (span, team_id)
inner join usual using (place)
order by span, team_id, place
