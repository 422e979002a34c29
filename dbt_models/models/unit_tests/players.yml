unit_tests:
  - name: a_later_season_bounds_a_listed_age
    description: Player 1 is listed as 25 in both seasons. Player 2 has a birth date, player 3 no age, and player 4 a date from the user's list.
    model: stg_player_ages
    given:
      - input: source('lake', 'appearances')
        format: csv
        rows: |
          league,season,match_id,player_id,listed_age,birth_date
          north,2020-21,1,1,25,
          north,2022-23,2,1,25,
          north,2020-21,1,2,,2000-05-02
          north,2022-23,2,2,,2000-05-02
          north,2022-23,2,3,,
          north,2022-23,2,4,25,
      - input: source('staging', 'listed_births')
        format: csv
        rows: |
          player_id,birth_date
          4,2001-05-03
      - input: source('lake', 'matches')
        format: csv
        rows: |
          league,season,match_id,kickoff
          north,2020-21,1,2021-05-01
          north,2022-23,2,2023-05-02
    expect:
      format: csv
      rows: |
        season,player_id,age,is_age_exact
        2020-21,1,23,false
        2022-23,1,25,false
        2020-21,2,20,true
        2022-23,2,23,true
        2022-23,4,21,true

  - name: a_mover_has_one_season_and_one_role
    description: The league played in most gives the role, even if the team played for most is in another.
    model: player_seasons
    given:
      - input: ref('stg_player_spells')
        format: sql
        rows: |
          select *, '2023' as season, 'Player' as player, 'forward' as position, null as side, null as role_side,
              [role] as roles_played
          from (values
              ('north', 'leagues', 1, 'A', 1, 'winger', 4, 300.0),
              ('north', 'leagues', 2, 'B', 1, 'winger', 4, 350.0),
              ('south', 'leagues', 3, 'C', 1, 'centre-forward', 5, 400.0),
              ('cup', 'cup', 4, 'D', 1, 'centre-forward', 2, 180.0)
          ) as spells (league, ranked_with, team_id, team, player_id, role, matches, minutes)
      - input: ref('stg_player_ages')
        format: sql
        rows: select 'south' as league, '2023' as season, 1 as player_id, 24 as age, true as is_age_exact
      - input: ref('coverage')
        format: csv
        rows: |
          league,season,ranked_with,ranking_min_minutes
          north,2023,leagues,900
          south,2023,leagues,900
          cup,2023,cup,180
    expect:
      format: csv
      rows: |
        league,team,role,age,matches,minutes,is_qualified
        north,C / B / A,winger,24,13,1050,true
        cup,D,centre-forward,,2,180,false

  - name: a_league_counts_what_was_done_there
    model: player_league_metrics
    given:
      - input: ref('stg_player_spells')
        format: sql
        rows: |
          select *, '2023' as season, 'leagues' as ranked_with, 1 as matches
          from (values
              ('north', 1, 'A', 1, 1800.0), ('south', 2, 'B', 1, 450.0),
              ('north', 1, 'A', 2, 450.0), ('north', 3, 'C', 2, 900.0)
          ) as spells (league, team_id, team, player_id, minutes)
      - &sums
        input: ref('stg_spell_sums')
        format: sql
        rows: |
          select
              *, '2023' as season, 'leagues' as ranked_with, 'goals_per90' as metric, 'm' as matrix_id, 1 as matches,
              1 as team_touches, 2 as all_touches, 0 as minutes_squared, 0 as total_squared, 0 as total_by_minutes,
              1 as lump, 0 as noise, true as is_count, null::double as attempts, 0 as min_attempts
          from (values ('north', 1, 1800.0, 13.0), ('south', 1, 450.0, 12.0), ('north', 2, 450.0, 5.0), ('north', 2, 900.0, 10.0))
              as sums (league, player_id, minutes, total)
      - input: ref('coverage')
        rows:
          - {league: north, season: "2023", ranked_with: leagues, min_minutes: 900}
          - {league: south, season: "2023", ranked_with: leagues, min_minutes: 900}
      - input: ref('player_seasons')
        rows: []
      - &goals
        input: source('lake', 'metrics')
        rows: [{metric: goals}, {metric: goals_per90}]
    expect:
      format: csv
      rows: |
        league,metric,player_id,team,value,rank
        north,goals,2,C / A,15,1
        north,goals,1,A,13,2
        south,goals,1,B,12,
        north,goals_per90,2,C / A,1,1
        north,goals_per90,1,A,0.65,2
        south,goals_per90,1,B,2.4,

  - name: only_a_list_across_leagues_combines
    model: player_metrics
    given:
      - *sums
      - *goals
      - input: ref('player_seasons')
        rows:
          - {league: north, season: "2023", ranked_with: leagues, player_id: 1}
    expect:
      rows:
        - {league: north, player_id: 1, metric: goals, value: 25}
        - {league: north, player_id: 1, metric: goals_per90, value: 1}

  - name: percentiles_are_within_a_role_and_high_is_good
    description: Ties count half, risk is reversed, and one below the bar is neither placed nor a peer.
    model: player_profiles
    given:
      - input: ref('player_seasons')
        format: csv
        rows: |
          league,season,ranked_with,player_id,role,is_qualified
          north,2023,leagues,1,winger,true
          south,2023,leagues,2,winger,true
          south,2023,leagues,3,winger,true
          north,2023,leagues,4,winger,false
          north,2023,leagues,5,full-back,true
      - input: ref('player_metrics')
        format: csv
        rows: |
          league,season,ranked_with,player_id,metric,value
          north,2023,leagues,1,xt_per90,0.3
          south,2023,leagues,2,xt_per90,0.1
          south,2023,leagues,3,xt_per90,0.1
          north,2023,leagues,4,xt_per90,0.9
          north,2023,leagues,5,xt_per90,0.8
          north,2023,leagues,1,risk_per90,0.3
          south,2023,leagues,2,risk_per90,0.1
      - input: source('lake', 'metrics')
        rows:
          - {metric: xt_per90, is_lower_better: false}
          - {metric: risk_per90, is_lower_better: true}
    expect:
      format: csv
      rows: |
        player_id,metric,percentile,peers
        1,xt_per90,83,3
        2,xt_per90,33,3
        3,xt_per90,33,3
        4,xt_per90,,3
        5,xt_per90,50,1
        1,risk_per90,25,2
        2,risk_per90,75,2

  - name: a_change_is_from_the_leagues_own_season_before
    description: Errors add as squares. The south's later season is not the north's season before.
    model: player_changes
    given:
      - input: ref('player_profiles')
        format: csv
        rows: |
          league,season,ranked_with,player_id,metric,minutes,is_qualified,value,low,high
          north,2020-21,leagues,1,xt_per90,1000,true,10,6,14
          north,2022-23,leagues,1,xt_per90,1000,true,16,13,19
          north,2020-21,leagues,2,xt_per90,1000,true,10,6,14
          north,2022-23,leagues,2,xt_per90,1000,true,14,11,17
          north,2020-21,leagues,3,xt_per90,1000,false,10,6,14
          north,2022-23,leagues,3,xt_per90,2000,true,5,2,8
          south,2021-22,leagues,4,xt_per90,1000,true,1,0,2
      - input: source('lake', 'player_estimates')
        rows: []
    expect:
      format: csv
      rows: |
        player_id,previous_season,change,low,high,exceeds_noise
        1,2020-21,6,1,11,true
        2,2020-21,4,-1,9,false

  - name: a_change_is_judged_against_the_estimate_and_the_league
    description: The league doubles. The first player regresses as foretold, and the third stands still.
    model: player_changes
    given:
      - input: ref('player_profiles')
        format: csv
        rows: |
          league,season,ranked_with,player_id,metric,minutes,is_qualified,value,low,high
          north,2021-22,leagues,1,xt_per90,1000,true,40,36,44
          north,2022-23,leagues,1,xt_per90,1000,true,30,27,33
          north,2021-22,leagues,2,xt_per90,1000,true,5,1,9
          north,2022-23,leagues,2,xt_per90,1000,true,20,17,23
          north,2021-22,leagues,3,xt_per90,1000,true,10,6,14
          north,2022-23,leagues,3,xt_per90,1000,true,10,7,13
      - input: source('lake', 'player_estimates')
        format: csv
        rows: |
          season,ranked_with,player_id,metric,estimate
          2021-22,leagues,1,xt_per90,15
          2021-22,leagues,2,xt_per90,5
          2021-22,leagues,3,xt_per90,10
    expect:
      format: csv
      rows: |
        player_id,change,expected_change,over_expected,exceeds_noise
        1,-10,-10,0,false
        2,15,5,10,true
        3,0,10,-10,true

  - name: ties_share_a_rank_and_a_tournament_has_its_own
    model: leaderboards
    given:
      - input: ref('player_seasons')
        format: csv
        rows: |
          league,season,ranked_with,player_id,is_qualified
          north,2023,leagues,1,true
          south,2023,leagues,2,true
          south,2023,leagues,3,true
          south,2023,leagues,4,false
          cup,2023,cup,1,true
      - *goals
      - input: ref('player_metrics')
        format: csv
        rows: |
          league,season,ranked_with,player_id,metric,value
          north,2023,leagues,1,goals,9
          south,2023,leagues,2,goals,9
          south,2023,leagues,3,goals,8
          south,2023,leagues,4,goals,20
          cup,2023,cup,1,goals,2
      - input: ref('player_league_metrics')
        format: csv
        rows: |
          league,season,player_id,metric,rank
          south,2023,3,goals,1
          south,2023,2,goals,2
          north,2023,2,goals,7
    expect:
      format: csv
      rows: |
        league,player_id,rank,league_rank
        north,1,1,
        south,2,1,2
        south,3,3,1
        cup,1,1,
