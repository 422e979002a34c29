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
      +materialized: table
      +persist_docs:
        relation: true
        columns: true
