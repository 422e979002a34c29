name: expected_threat
profile: expected_threat

flags:
  send_anonymous_usage_stats: false
  use_colors: false

models:
  expected_threat:
    staging:
      +materialized: ephemeral
    marts:
      +materialized: mart
      # A season's rows in these come from that season's alone, and from `metrics`.
      rating_intervals: &by_season
        +meta:
          replaces: season in (from staging.changed_seasons)
      player_metrics: *by_season
      player_league_metrics: *by_season
      player_profiles: *by_season
      leaderboards: *by_season
      # This looks back to earlier seasons too.
      player_changes:
        +meta:
          replaces: season >= (select min(season) from staging.changed_seasons)
