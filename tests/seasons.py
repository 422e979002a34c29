"""Invented or real results as a published schedule, for asking about tables and rounds without a build."""

from datetime import datetime, timedelta

import duckdb
import polars as pl

from tests.understat import rounds
from xt_assets.questions.competitions.league_season import LeagueSeason
from xt_assets.questions.competitions.league_table import standings
from xt_assets.questions.competitions.missing_matches import missing_matches
from xt_assets.questions.competitions.schedule import VENUES, schedule
from xt_assets.questions.database import Database
from xt_assets.stages.competitions.schedule import between_known_teams, scheduled
from xt_resources.competitions import Partition
from xt_resources.settings import Settings

SATURDAY = datetime(2022, 8, 6, 15)


def result(day, home, away, goals=(1, 0), **more):
    """A match `day` days into the season, or with no date. A team's id is its name's code."""
    teams = {"home_team": home, "away_team": away, "home_goals": goals[0], "away_goals": goals[1]}
    return {"kickoff": None if day is None else SATURDAY + timedelta(days=day)} | teams | more


def league(teams, cycles=2):
    """A match a week for each team, in which the earlier letter wins."""
    weeks = (list(rounds(teams)) * cycles)[: cycles * (len(teams) - 1)]
    return [
        result(7 * week, home, away, (1, 0) if home < away else (0, 1))
        for week, pairs in enumerate(weeks)
        for home, away in pairs
    ]


def publish(connection, found, partition):
    connection.execute("create schema if not exists staging")
    for name, frame in (("schedule", found.schedule), ("formats", found.formats)):
        rows = frame.with_columns(league=pl.lit(partition.league), season=pl.lit(partition.season))
        connection.register("rows", rows.to_arrow())
        connection.execute(f"create or replace table staging.{name} as from rows")


def schedule_of(results, league="own", season="2022-23", *, is_listed=False, **stated):
    """`stated` is the league's section of xt.toml."""
    names = sorted({each[f"{side}_team"] for each in results for side in VENUES})
    rows = [
        {"match_id": at * 7919 % 10007, "is_held": True, "is_played": True}
        | {f"{side}_team_id": names.index(each[f"{side}_team"]) for side in VENUES}
        | each
        for at, each in enumerate(results)
    ]
    partition, settings = Partition(league, season), Settings.model_validate({"leagues": {league: stated}})
    listed = pl.DataFrame(rows, infer_schema_length=None)
    found = scheduled(between_known_teams(listed), partition, settings, has_events=True, is_listed=is_listed)
    with duckdb.connect() as connection:
        publish(connection, found, partition)
        of = LeagueSeason(*partition, "", "", settings.is_tournament(league), True, 0, 0, SATURDAY)
        return schedule(Database(connection), of)


def table_of(season):
    sides = [
        {
            "match_id": match["match_id"],
            "venue": own,
            "xg_for": None,
            "xg_against": None,
            "expected_points": None,
            "result_from": None,
        }
        | {"team_id": match[f"{own}_team_id"], "opponent_id": match[f"{other}_team_id"]}
        | {"goals_for": scored, "goals_against": conceded, "result": "DWL"[sign], "points": (1, 3, 0)[sign]}
        for match in season.matches
        if match["is_held"]
        for own, other in (VENUES, VENUES[::-1])
        for scored, conceded in [(match[f"{own}_goals"], match[f"{other}_goals"])]
        for sign in [(scored > conceded) - (scored < conceded)]
    ]
    return standings(season, missing_matches(season), sides).records()
