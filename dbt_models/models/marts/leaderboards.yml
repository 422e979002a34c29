models:
  - name: leaderboards
    description: A qualified player under a metric. The highest value ranks first.
    data_tests:
      - unique_key:
          arguments:
            key: [league, season, metric, player_id]
          config:
            where: season in (from staging.changed_seasons)
    columns:
      - name: league
        description: The league that the player played in most that season.
      - name: season
        description: The season.
      - name: metric
        description: A column of `player_ratings`, such as `xt_per90`.
      - name: rank
        description: Place across the season's leagues, or within a tournament. Null for a goalkeeper where `metrics.ranks_keepers_apart`.
      - name: league_rank
        description: Place within that league by what was done there, as in `player_league_metrics`.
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
      - name: value
        description: The rating, over all the player's teams.
      - name: low
        description: The lower end of its 90% interval.
      - name: high
        description: The upper end of its 90% interval.
      - name: min_minutes
        description: A player needs more minutes than this to be ranked.
      - name: matrix_id
        description: The one matrix behind every ranking.
