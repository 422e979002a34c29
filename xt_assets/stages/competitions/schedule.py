"""From a league-season's matches and fixtures to the tables of its shape."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from xt_assets.stages.competitions.fixtures import UNDATED, Fixture
from xt_assets.stages.competitions.known_rules import ASSUMED_RELEGATED
from xt_assets.stages.competitions.rules import rules_of
from xt_assets.stages.competitions.shape import shape_of
from xt_assets.stages.competitions.stage_names import read_stated
from xt_resources.competitions import Partition
from xt_resources.frames import empty, polars_schema
from xt_resources.settings import Settings
from xt_resources.settings.leagues import League
from xt_resources.sources.placing import NO_DATE, first_day
from xt_resources.tables.competitions import FORMATS, SCHEDULE

SIDES = ("home", "away")


class Scheduled(NamedTuple):
    schedule: pl.DataFrame
    formats: pl.DataFrame
    notes: list[str]

    def of_matches(self, matches: pl.DataFrame) -> pl.DataFrame:
        """Return these matches' rows as `matches` shows them, with no round where its number is not known."""
        own = self.schedule.filter(pl.col("match_id").is_in(matches["match_id"].implode()))
        return own.with_columns(round=pl.when("is_numbered").then("round"))


def with_how_settled(matches: pl.DataFrame, periods: pl.DataFrame, kicks: pl.DataFrame) -> pl.DataFrame:
    """Add whether each match went to extra time, and the score of any shoot-out."""
    extended = periods.filter(pl.col("period") > 2)["match_id"].unique()
    scored = kicks.group_by("match_id", "team_id").agg(pl.col("scored").sum())
    has_kicks = pl.col("match_id").is_in(kicks["match_id"].implode())
    for side in SIDES:
        own = scored.rename({"team_id": f"{side}_team_id", "scored": f"{side}_shoot_out"})
        matches = matches.join(own, on=["match_id", f"{side}_team_id"], how="left").with_columns(
            pl.when(has_kicks).then(pl.col(f"{side}_shoot_out").fill_null(0)).alias(f"{side}_shoot_out")
        )
    return matches.with_columns(has_extra_time=pl.col("match_id").is_in(extended.implode()))


def held_and_listed(
    partition: Partition, matches: pl.DataFrame, fixtures: pl.DataFrame, rejected: pl.DataFrame
) -> pl.DataFrame:
    """Return the matches that are held and the rest of the fixture list. An undated match gets no kick-off."""
    is_undated = pl.col("flag").fill_null("").str.contains(NO_DATE, literal=True) & (
        pl.col("kickoff") == first_day(partition.season)
    )
    held = matches.with_columns(kickoff=pl.when(~is_undated).then("kickoff"), is_held=True, is_played=True)
    others = fixtures.join(matches, on="match_id", how="anti").with_columns(is_held=False)
    return pl.concat([held, others], how="diagonal_relaxed").with_columns(
        is_left_out=pl.col("match_id").is_in(rejected["match_id"].implode())
    )


def _fixture(match: dict[str, Any]) -> Fixture:
    score = tuple(
        (match[f"{side}_team_id"], match[f"{side}_goals"], match.get(f"{side}_shoot_out") or 0)
        for side in SIDES
        if match["is_held"]
    )
    return Fixture(
        match["match_id"],
        match["kickoff"] or UNDATED,
        frozenset(match[f"{side}_team_id"] for side in SIDES),
        score,
        bool(match.get("has_extra_time")),
        *read_stated(match.get("stage"), match.get("round"), match.get("group_name")),
    )


def between_known_teams(listed: pl.DataFrame) -> list[dict[str, Any]]:
    """Leave out the later matches that a cup lists before it knows who will play them."""
    known = listed.drop_nulls(["home_team", "away_team"])
    return known.filter(pl.col("home_team_id") != pl.col("away_team_id")).to_dicts()


def scheduled(
    listed: Sequence[dict[str, Any]],
    partition: Partition,
    settings: Settings,
    *,
    has_events: bool,
    is_listed: bool,
) -> Scheduled:
    """Work out the shape of the matches in `listed`, which may have the provider's `stated_rounds` beside them."""
    matches = {_fixture(match): match for match in listed}
    if not matches:
        return Scheduled(empty(SCHEDULE), empty(FORMATS), [])
    teams = {each[f"{side}_team_id"]: each[f"{side}_team"] for each in matches.values() for side in SIDES}
    rules = rules_of(partition, settings.leagues.get(partition.league, League()), teams)
    shape = shape_of(
        list(matches),
        partition,
        is_tournament=settings.is_tournament(partition.league),
        is_listed=is_listed,
        meetings=rules.meetings,
        letters=rules.letters,
    )
    rows = [
        matches[fixture]
        | placing._asdict()
        | {"is_home_known": matches[fixture].get("is_home_known") is not False}
        | {"has_events": has_events, "group_name": placing.group, "has_extra_time": fixture.has_extra_time}
        | {"is_stated": fixture.round is not None, "is_left_out": bool(matches[fixture].get("is_left_out"))}
        for fixture, placing in shape.placings.items()
    ]
    play_offs = sum(not each.is_in_table for each in shape.placings.values())
    in_league = shape.teams * shape.length.matches_per_team // 2 + play_offs
    format_ = {
        "has_events": has_events,
        "is_cup": shape.is_cup,
        "teams": shape.teams,
        "meetings": shape.length.meetings,
        "matches_per_team": shape.length.matches_per_team,
        "is_length_assumed": shape.length.is_assumed,
        # Two teams are a match or a tie, and say nothing of their league's size.
        "matches_in_season": 0 if shape.is_cup or shape.teams <= 2 else in_league,
        "tie_breaks": list(rules.tie_breaks),
        "are_tie_breaks_assumed": rules.are_assumed,
        "deducted_from": list(rules.deductions),
        "points_deducted": list(rules.deductions.values()),
        "relegated": round(ASSUMED_RELEGATED * shape.teams) if rules.relegated is None else rules.relegated,
        "relegation_play_off": rules.relegation_play_off,
        "is_relegation_assumed": rules.relegated is None,
    }
    return Scheduled(
        pl.DataFrame(rows, polars_schema(SCHEDULE)),
        pl.DataFrame([format_], polars_schema(FORMATS)),
        rules.problems,
    )
