# A build copies this project into the folder of the database that it is making, and runs dbt there.
expected_threat:
  target: draft
  outputs:
    draft:
      type: duckdb
      path: xt.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        # Left alone, DuckDB keeps all that it has read in memory. Past this, it works on disk.
        memory_limit: 640MB
        threads: 4  # Each takes its share of that.
        checkpoint_threshold: 1GB
