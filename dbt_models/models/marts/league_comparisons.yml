models:
  - name: league_comparisons
    description: A league-season, beside the others.
    data_tests:
      - unique_key:
          arguments:
            key: [league, season]
    columns:
      - name: league
        description: The competition.
      - name: season
        description: The season.
      - name: matches
        description: Matches held.
      - name: goals_per_match
        description: Both teams' goals in the average match.
      - name: minutes_per_match
        description: The average match's length.
      - name: players_in_top_25
        description: Its players among the season's top 25 by `xt_per90`.
      - name: median_xt_per90
        description: The middle rating among its qualified players.
      - name: matrix_id
        description: The one matrix behind every ranking.
