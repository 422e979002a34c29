models:
  - name: player_metrics
    description: A player's season under a metric, however few the minutes.
    data_tests:
      - unique_key:
          arguments:
            key: [season, ranked_with, player_id, metric]
          config:
            where: season in (from staging.changed_seasons)
    columns:
      - name: league
        description: The league that the player played in most that season.
      - name: season
        description: The season.
      - name: ranked_with
        description: "`leagues`, which are ranked together, or the name of a tournament."
      - name: player_id
        description: The provider's id of the player.
      - name: metric
        description: A column of `player_ratings`, such as `xt_per90`.
      - name: value
        description: The rating, over all the player's teams.
      - name: low
        description: The lower end of its 90% interval.
      - name: high
        description: The upper end of its 90% interval.
      - name: matrix_id
        description: The one matrix behind every ranking.
