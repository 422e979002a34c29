models:
  - name: careers
    description: A player, over every season held.
    data_tests:
      - unique_key:
          arguments:
            key: [player_id]
    columns:
      - name: player_id
        description: The provider's id of the player.
      - name: player
        description: The player's name.
      - name: first_season
        description: The first season held.
      - name: last_season
        description: The latest season held.
      - name: matches
        description: Matches played.
      - name: minutes
        description: Time on the pitch.
      - name: xt
        description: Threat added, as in `player_ratings`.
      - name: xt_per90
        description: "`xt` for every 90 minutes played."
      - name: matrix_id
        description: The one matrix behind every ranking.
