models:
  - name: player_seasons
    description: A player's season, over all teams and leagues.
    data_tests:
      - unique_key:
          arguments:
            key: [season, ranked_with, player_id]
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
      - name: team_ids
        description: Their ids, in the same order.
      - name: position
        description: The position started in most.
      - name: side
        description: The side of that position, if known.
      - name: role
        description: The player's main role that season, which is that of `player_roles` in `league`.
      - name: role_side
        description: The side of that role.
      - name: roles_played
        description: Every role, and wide role with its flank, on whose lists the player is. From `player_roles`, in any league.
      - name: age
        description: Age at the player's last match of the season. Unless `is_age_exact`, an upper limit.
      - name: is_age_exact
        description: >-
          `age` is from a birth date. If false it is the oldest that the ages listed in all seasons allow.
      - name: matches
        description: Matches played.
      - name: minutes
        description: Time on the pitch for all those teams.
      - name: min_minutes
        description: A player needs more minutes than this to be ranked.
      - name: is_qualified
        description: "`minutes` is above `min_minutes`."
