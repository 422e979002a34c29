models:
  - name: rating_intervals
    description: A per-90 rating of a player's season at one team, with its error bar.
    columns:
      - name: league
        description: The competition, such as `premier-league`.
      - name: season
        description: The season.
      - name: team_id
        description: The provider's id of the team.
      - name: player_id
        description: The provider's id of the player.
      - name: matrix_id
        description: The matrix behind the xT ratings.
      - name: is_ranked
        description: Under the one matrix that leaderboards use.
      - name: metric
        description: The column of `player_ratings`.
      - name: value
        description: The rating.
      - name: low
        description: The lower end of its 90% interval. Null below three matches or 90 minutes.
      - name: high
        description: The upper end of its 90% interval. Null below three matches or 90 minutes.
