unit_tests:
  - name: the_bar_follows_the_matches_that_teams_have
    description: >-
      Ten teams play 90 matches, 18 each. `even` has two rounds of six of them, `one-team` five matches of one team, and
      `listed` the same with a fixture list of those alone. `short` is a whole season of two matches. A tournament is
      ranked on its own.
    model: coverage
    given:
      - input: source('staging', 'holdings')
        format: csv
        rows: |
          league,season,is_tournament,matches_held,matches_expected
          even,2023,false,6,90
          one-team,2023,false,5,90
          listed,2024,false,5,90
          short,2025,false,2,2
          cup,2023,true,6,6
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
              union all values ('short', '2025', 1, 2), ('short', '2025', 2, 1)
              union all select 'cup', '2023', a, b from range(4) as hosts (a), range(4) as visitors (b) where a < b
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
        - {league: even, ranked_with: leagues, min_minutes: 100, ranking_min_minutes: 250, followed_teams: "[]"}
        - {league: one-team, ranked_with: leagues, min_minutes: 250, ranking_min_minutes: 250, followed_teams: "[Team 1]"}
        - {league: listed, ranked_with: leagues, min_minutes: 250, ranking_min_minutes: 250, followed_teams: "[Team 1]"}
        - {league: short, ranked_with: leagues, min_minutes: 140, ranking_min_minutes: 140, followed_teams: "[Team 1, Team 2]"}
        - {league: cup, ranked_with: cup, min_minutes: 180, ranking_min_minutes: 180, followed_teams: "[]"}
        - {league: rejected, ranked_with: leagues, min_minutes: 0, ranking_min_minutes: 0, followed_teams: "[]"}
