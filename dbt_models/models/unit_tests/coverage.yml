unit_tests:
  - name: the_bar_follows_the_matches_that_teams_have
    description: >-
      Six teams play 30 matches, ten each. `even` has two rounds, `one-team` five matches of one team, and
      `listed` the same with a fixture list of those alone. A tournament is ranked on its own.
    model: coverage
    given:
      - input: source('staging', 'holdings')
        format: csv
        rows: |
          league,season,is_tournament,matches_held,matches_expected
          even,2023,false,6,30
          one-team,2023,false,5,30
          listed,2024,false,5,30
          cup,2023,true,2,2
          rejected,2022,false,0,30
      - input: source('lake', 'matches')
        format: sql
        rows: |
          select
              *,
              'Team ' || home_team_id as home_team,
              'Team ' || away_team_id as away_team,
              timestamp '2023-03-01' + to_days(away_team_id) as kickoff
          from (
              select 'even' as league, '2023' as season, n as home_team_id, n % 6 + 1 as away_team_id
              from generate_series(1, 6) as teams (n)
              union all select 'one-team', '2023', 1, n from generate_series(2, 6) as teams (n)
              union all select 'listed', '2024', 1, n from generate_series(2, 6) as teams (n)
              union all values ('cup', '2023', 1, 2), ('cup', '2023', 3, 4)
          )
      - input: source('lake', 'fixtures')
        format: sql
        rows: |
          select 'listed' as league, '2024' as season, 1 as home_team_id, n as away_team_id
          from generate_series(2, 3) as teams (n)
      - input: source('lake', 'training_set')
        rows: []
    expect:
      rows:
        - {league: even, ranked_with: leagues, min_minutes: 180, ranking_min_minutes: 450, followed_teams: "[]"}
        - {league: one-team, ranked_with: leagues, min_minutes: 450, ranking_min_minutes: 450, followed_teams: "[Team 1]"}
        - {league: listed, ranked_with: leagues, min_minutes: 450, ranking_min_minutes: 450, followed_teams: "[Team 1]"}
        - {league: cup, ranked_with: cup, min_minutes: 180, ranking_min_minutes: 180, followed_teams: "[]"}
        - {league: rejected, ranked_with: leagues, min_minutes: 0, ranking_min_minutes: 0, followed_teams: "[]"}
