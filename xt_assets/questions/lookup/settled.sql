-- How a match that took more than 90 minutes was settled, as told from the side of `team_id`.
case
    when home_shoot_out is not null
        then printf(
            '%s %d–%d on penalties',
            if((home_shoot_out > away_shoot_out) = (team_id = home_team_id), 'won', 'lost'),
            if(team_id = home_team_id, home_shoot_out, away_shoot_out),
            if(team_id = home_team_id, away_shoot_out, home_shoot_out)
        )
    when has_extra_time then 'after extra time'
end
