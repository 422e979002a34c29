"""The steps, the database, the site and a user's own tables as Dagster assets."""
