models:
  - name: player_league_metrics
    description: What a player did in one league in a season, under a metric, however few the minutes.
    data_tests:
      - unique_key:
          arguments:
            key: [league, season, metric, player_id]
          config:
            where: season in (from staging.changed_seasons)
    columns:
      - name: league
        description: The competition.
      - name: season
        description: The season.
      - name: metric
        description: A column of `player_ratings`, such as `xt_per90`.
      - name: rank
        description: Place in the league, the highest value first. Null unless `minutes` is above `min_minutes`, and for a goalkeeper where `metrics.ranks_keepers_apart`.
      - name: player_id
        description: The provider's id of the player.
      - name: team
        description: The player's teams in this league, the one played for most first.
      - name: matches
        description: Matches played for those teams.
      - name: minutes
        description: Time on the pitch for those teams.
      - name: value
        description: The rating, over those teams.
      - name: low
        description: The lower end of its 90% interval.
      - name: high
        description: The upper end of its 90% interval.
      - name: min_minutes
        description: The bar for ranking this league alone.
      - name: matrix_id
        description: The one matrix behind every ranking.
