models:
  - name: coverage
    description: A league-season, and how much of it is held.
    data_tests:
      - unique_key:
          arguments:
            key: [league, season]
    columns:
      - name: league
        description: The competition.
      - name: season
        description: The season.
      - name: source
        description: The provider of its events.
      - name: credit
        description: The line that credits the data.
      - name: is_tournament
        description: A cup or tournament, not a league.
      - name: ranked_with
        description: "`leagues`, which are ranked together, or the name of a tournament."
      - name: matches_held
        description: Matches that were built.
      - name: matches_expected
        description: Matches in the whole season, by its fixture list or its number of teams.
      - name: matches_rejected
        description: Matches held but left out.
      - name: followed_teams
        description: If what is held is mostly the matches of one team or a few, those teams. Otherwise empty.
      - name: is_training
        description: The pooled matrices and models are fitted on it.
      - name: last_kickoff
        description: The latest match known to have been played.
      - name: last_held
        description: The latest match held.
      - name: min_minutes
        description: The bar for ranking this league alone. It rises with the share of their season that its teams have.
      - name: ranking_min_minutes
        description: The bar for ranking it with the season's other leagues, which is that of the one furthest on.
