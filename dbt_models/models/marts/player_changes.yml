models:
  - name: player_changes
    description: A per-90 rating's change from the season before, for a player who qualified in both.
    data_tests:
      - unique_key:
          arguments:
            key: [season, ranked_with, player_id, metric]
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
      - name: metric
        description: A per-90 column of `player_ratings`, such as `xt_per90`.
      - name: value
        description: The rating that season.
      - name: previous_season
        description: The latest earlier season held of that league, or else of any. It can be years before.
      - name: previous_team
        description: The player's teams then.
      - name: previous_minutes
        description: Time on the pitch then.
      - name: previous_value
        description: The rating then.
      - name: change
        description: "`value` less `previous_value`."
      - name: low
        description: The lower end of the change's 90% interval.
      - name: high
        description: The upper end of the change's 90% interval.
      - name: exceeds_noise
        description: The interval leaves out `expected_change`. Chance alone does that for at most about one player in ten.
      - name: matrix_id
        description: The one matrix behind both ratings.
      - name: expected_change
        description: What regression to the mean and the drift of the whole league would make of `previous_value`.
      - name: over_expected
        description: "`change` less `expected_change`. `xt top --change` ranks by it."
