models:
  - name: player_profiles
    description: A player's season under a per-90 metric, beside the qualified players of that role and season.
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
      - name: player
        description: The player's name.
      - name: team
        description: The player's teams that season, the one played for most first.
      - name: position
        description: The position started in most.
      - name: role
        description: The player's one role that season, as in `player_seasons`.
      - name: minutes
        description: Time on the pitch for all those teams.
      - name: is_qualified
        description: The player has enough minutes to be ranked.
      - name: metric
        description: A per-90 column of `player_ratings`, such as `xt_per90`.
      - name: value
        description: The rating, over all the player's teams.
      - name: low
        description: The lower end of its 90% interval.
      - name: high
        description: The upper end of its 90% interval.
      - name: percentile
        description: >-
          The share of `peers` who did worse, as a whole number from 0 to 100, with ties counting half. Null unless
          the player is qualified. High is always good: on `risk_per90` it means little risk.
      - name: peers
        description: The qualified players of that role and season, in all the leagues ranked together.
      - name: matrix_id
        description: The one matrix behind every ranking.
