"""A player's ratings season by season, and what they come to in a few lines."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.leaderboards.top import LISTED_AGES, STOPPAGE_TIME
from xt_assets.questions.lookup.facts import player_facts
from xt_assets.questions.players.player_matches import played_in
from xt_assets.questions.players.player_seasons import (
    ONE_PLAYER,
    Season,
    keys_of,
    main_season,
    ranked_together,
    seasons_of,
)
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import MOST, Name, Option, Request, SeasonOption, section_option
from xt_assets.questions.words import ordinal
from xt_resources.ratings import BY_METRIC, PER_90
from xt_resources.ratings.profiles import PROFILES

SECTIONS = ("profile", "seasons", "trend", "totals", "clubs", "matches", "passing", "facts")
# Percentiles from which a rating is worth a mention.
_STRONG, _WEAK = 70, 30
_SAME_SKILL = {
    "long_pass_completion": "pass_completion",
    "completed_over_expected": "pass_completion",
    "aerial_win_rate": "aerials_won",
}
IN_PROFILE = ",".join(role + metric for role, profile in PROFILES.items() for metric in profile.metrics)
_TREND = {
    "season": "VARCHAR",
    "league": "VARCHAR",
    "team": "VARCHAR",
    "role": "VARCHAR",
    "matches": "INTEGER",
    "minutes": "DOUBLE",
}
ESTIMATE = ("estimate", "estimate_low", "estimate_high")
Rated = dict[str, Any]  # A record of the section `profile`.


class PlayerRequest(Request):
    """Give a player's ratings and percentiles season by season, as `xt player` does."""

    name: Annotated[Name, Option("The name, part of it, or the id.", metavar="NAME", is_argument=True)]
    league: Annotated[str | None, Option("Only this league. With --similar, the league to search.")] = None
    season: SeasonOption = None
    similar: Annotated[bool, Option("List the nearest profiles instead.")] = False
    limit: Annotated[int | None, Option("How many similar players.", (1, MOST))] = 10
    section: Annotated[str | None, section_option(SECTIONS)] = None


@dataclass(frozen=True)
class Career(Answer):
    """`profile` has a row for each season and per-90 metric, and `seasons` and `trend` one for each season."""

    main: Season
    shown: list[Rated]  # The main season's ratings that matter in the role.
    verdict: str
    headline: list[str]  # The role's leading metrics.
    latest: Season
    estimates: dict[str, Rated]  # By metric, after the latest season.


def rated_in(profile: list[Rated], season: Season) -> dict[str, Rated]:
    """By metric, in reading order, without the ratings that the provider lacks."""
    return {
        row["metric"]: row
        for row in profile
        if row["value"] is not None and all(row[key] == season[key] for key in ("season", "ranked_with"))
    }


def _one_of_each_skill(rows: list[Rated]) -> list[Rated]:
    """Keep the first of the ratings that say much the same, such as xT and its parts, or shots and their xG."""
    first: dict[str, Rated] = {}
    for row in rows:
        rating = BY_METRIC[row["metric"]]
        skill = rating.tally if rating.tally in ("threat", "goals_added") else rating.name
        skill = _SAME_SKILL.get(rating.name, skill)
        first.setdefault(rating.family if rating.family in ("Shooting", "Dribbling") else str(skill), row)
    return list(first.values())


def verdict_on(shown: list[Rated]) -> str:
    """Name the strengths and weaknesses on which what happened and the estimate agree.

    Such as `Strongest for the role: Carry xT (98th percentile, estimate 95th). Weakest: Shots (12th, estimate 20th).`
    """
    both = ("estimate_percentile", "percentile")
    placed = [row for row in shown if all(row[name] is not None for name in both)]
    placed.sort(key=lambda row: [-row[name] for name in both])
    ends = {
        "Strongest": [row for row in placed if all(row[name] >= _STRONG for name in both)],
        "Weakest": [row for row in reversed(placed) if all(row[name] <= _WEAK for name in both)],
    }
    named = {
        end: ", ".join(
            f"{BY_METRIC[row['metric']].label} "
            f"({ordinal(row['percentile'])}, estimate {ordinal(row['estimate_percentile'])})"
            for row in _one_of_each_skill(rows)[:3]
        )
        for end, rows in ends.items()
    }
    verdict = " ".join(f"{end}: {names}." for end, names in named.items() if names)
    return verdict.replace(":", " for the role:", 1).replace(", estimate", " percentile, estimate", 1)


def _trend(profile: list[Rated], seasons: list[Season], headline: list[str]) -> Rows:
    counts = ["goals", "assists"] * any(season["role"] != "goalkeeper" for season in seasons)
    columns = _TREND | dict.fromkeys(counts, "INTEGER") | dict.fromkeys(headline, "DOUBLE")
    rows = []
    for season in seasons:
        rated = rated_in(profile, season)
        line = season | {metric: row["value"] for metric, row in rated.items()}
        line |= {name: round(rated[name + PER_90]["total"]) for name in counts if name + PER_90 in rated}
        rows.append(line)
    return Rows.of_records(columns, rows)


def player(database: Database, asked: PlayerRequest) -> Career:
    """Give a career, with the sections of `played_in` and the player's facts added."""
    rows = seasons_of(database, asked.name, database.league(asked.league), asked.season)
    answer = career(database, rows, main_season(rows.records()))
    facts = Section("Facts", player_facts(database, answer.main["season"]).as_rows(answer.main["player_id"]))
    return replace(
        answer, sections={**answer.sections, **played_in(database, rows.records()), "facts": facts}
    )


def career(database: Database, rows: Rows, main: Season) -> Career:
    """Give a player's ratings in the seasons in `rows`."""
    seasons = rows.records()
    latest = [each for each in seasons if each["ranked_with"] == main["ranked_with"]][-1]
    chosen = {"player_id": main["player_id"], "keys": keys_of(seasons), "in_profile": IN_PROFILE}
    profile = run(
        database, f"{read('player_profile', chosen=ONE_PLAYER)} order by season, ranked_with, place", **chosen
    )
    records = profile.records()
    rated = rated_in(records, main)
    shown = [row for row in rated.values() if row["in_profile"]]
    headline = [metric for metric in PROFILES[main["role"]].headline if metric in rated]
    caption = Caption(
        f"{seasons[-1]['player']} (id {main['player_id']})",
        ranked_together(database, seasons),
        matrix_id=next((record["matrix_id"] for record in records), None),
        has_intervals=True,
        notes=[STOPPAGE_TIME, *[LISTED_AGES] * any(each["is_age_exact"] is False for each in seasons)],
    )
    sections = {
        "profile": Section("Ratings per 90 minutes", profile),
        "seasons": Section("Seasons", rows),
        "trend": Section("Season by season", _trend(records, seasons, headline)),
    }
    estimates = {name: row for name, row in rated_in(records, latest).items() if row["estimate"] is not None}
    return Career(caption, sections, main, shown, verdict_on(shown), headline, latest, estimates)
