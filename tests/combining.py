"""Carrying a test's edits to a database through to the tables that name no source, as a build would."""

import polars as pl

from xt_assets.stages.results.assets import SOURCE_TABLES, all_matches
from xt_assets.stages.results.combining import ACTION_COLUMNS, combine_sources


def combine_again(connection):
    seasons = "select league, season from matches union select league, season from understat_matches"
    for table in all_matches.writes:
        connection.execute(f"delete from {table.schema}.{table.name}")
    for league, season in connection.sql(seasons).fetchall():
        published = {
            table.name: connection.sql(
                f"select * exclude (league, season) from {'coverage' if table.name == 'holdings' else table.name} "
                "where league = ? and season = ?",
                params=[league, season],
            ).pl()
            for table in SOURCE_TABLES
        }
        published["actions"] = published["actions"].select(*ACTION_COLUMNS, "minute", "xg")
        for table, rows in zip(all_matches.writes, combine_sources(published).values(), strict=True):
            rows = rows.select(*table.names, league=pl.lit(league), season=pl.lit(season))
            connection.register("combined", rows.to_arrow())
            connection.execute(f"insert into {table.schema}.{table.name} by name from combined")
    connection.unregister("combined")
