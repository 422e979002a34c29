"""What the Dagster UI shows and runs: the jobs, the schedule, the sensors and their server."""
