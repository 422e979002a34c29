# Loaded from the lake before dbt runs. Their columns are declared in `xt_resources/tables`.
sources:
  - name: lake
    schema: main
    tables:
      - name: actions
      - name: appearances
      - name: fixtures
      - name: matches
      - name: metrics
      - name: player_estimates
      - name: player_match_ratings
      - name: player_ratings
      - name: player_roles
      - name: rating_sums
      - name: team_match_ratings
      - name: team_ratings
      - name: training_set
      - name: xt_matrices
      - name: xt_recipes
  - name: staging
    schema: staging
    tables:
      - name: holdings
      - name: listed_births
