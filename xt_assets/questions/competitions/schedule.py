"""A league-season's matches in their rounds, and what each round lacks."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from xt_assets.questions.competitions.league_season import LeagueSeason
from xt_assets.questions.database import Database, asked_often
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import counted
from xt_resources.competitions import is_over

Match = dict[str, Any]  # A row of the table `schedule`, with its `status`.

VENUES = ("home", "away")
TEAMS = {"home_team_id": "BIGINT", "home_team": "VARCHAR", "away_team_id": "BIGINT", "away_team": "VARCHAR"}
HELD, NOT_HELD, LEFT_OUT, POSTPONED, TO_COME = "held", "not held", "left out", "postponed", "not yet played"
ELSEWHERE = "counted in another round"

_FORMAT = """
select * exclude (league, season, has_events) from staging.formats
where league = $league and season = $season and has_events = $has_events
"""


@dataclass(frozen=True)
class CompetitionFormat:
    """A row of the table `formats`."""

    is_cup: bool
    teams: int
    meetings: int | None
    matches_per_team: int
    is_length_assumed: bool
    matches_in_season: int
    tie_breaks: list[str]
    are_tie_breaks_assumed: bool
    deducted_from: list[int]
    points_deducted: list[int]
    relegated: int
    relegation_play_off: int
    is_relegation_assumed: bool

    @property
    def deductions(self) -> dict[int, int]:
        return dict(zip(self.deducted_from, self.points_deducted, strict=True))

    @property
    def matches_in_table(self) -> int:
        return self.teams * self.matches_per_team // 2

    @property
    def matches_per_round(self) -> int:
        """Return how many matches a whole round of the table has, or 0 if its rounds differ."""
        is_even = not self.is_cup or (self.meetings and self.matches_per_team // self.meetings % 2)
        return self.teams // 2 if self.meetings and is_even else 0


@dataclass(frozen=True)
class Round:
    round: int
    name: str
    first_day: date | None  # Of the matches that were not moved.
    last_day: date | None
    matches_held: int
    matches_expected: int
    lacks: str  # Why it is incomplete, as a sentence. Empty if it is whole.


@dataclass(frozen=True)
class Schedule:
    of: LeagueSeason
    format: CompetitionFormat
    matches: list[Match]  # In order of play, with any that have no date last.
    rounds: list[Round]  # Every one, from the first.
    latest: int  # The round held that was played last. Making up a postponed match does not change it.
    reached: int  # As `latest`, among all that are known to have been played.
    has_ended: bool  # The last match for points has been played, or should have been.

    @cached_property
    def names(self) -> dict[int, str]:
        return {match[f"{side}_team_id"]: match[f"{side}_team"] for match in self.matches for side in VENUES}

    @cached_property
    def for_points(self) -> list[Match]:
        return [match for match in self.matches if match["is_in_table"]]

    @cached_property
    def groups(self) -> dict[str, list[Match]]:
        """Return each group's matches, in the order of the groups' names."""
        found: dict[str, list[Match]] = {}
        for match in self.for_points:
            if match["group_name"]:
                found.setdefault(match["group_name"], []).append(match)
        return {name: found[name] for name in sorted(found, key=lambda name: (len(name), name))}


def teams_in(matches: list[Match]) -> set[int]:
    return {match[f"{side}_team_id"] for match in matches for side in VENUES}


def _last_begun(matches: list[Match], test: str) -> int:
    """Return the round that began last, of those with such a match."""
    begun = [each for each in matches if each[test]]
    on_time = [each for each in begun if not each["is_moved"]] or begun
    return max(((each["kickoff"] or datetime.min, each["round"]) for each in on_time), default=(None, 1))[1]


def _status(match: Match, is_overtaken: bool, last_played: datetime | None) -> str:
    if match["is_held"]:
        return HELD
    if match["is_played"] or match["is_left_out"]:
        return LEFT_OUT if match["is_left_out"] else NOT_HELD
    # A postponed match keeps its old date until it is given a new one.
    is_overdue = match["kickoff"] and last_played and match["kickoff"] < last_played - timedelta(days=1)
    return POSTPONED if is_overtaken or is_overdue else TO_COME


def _lacks(matches: list[Match], unlisted: int, unlisted_as: str) -> str:
    reasons = Counter(match["status"] for match in matches)
    held = reasons.pop(HELD, 0)
    reasons[unlisted_as] += unlisted
    if not +reasons:
        return ""
    why = "; ".join(f"{count} {reason}" for reason, count in (+reasons).items())
    return f"Incomplete, with {held} of {counted(held + reasons.total(), 'match', 'matches')}: {why}."


def _round(number: int, own: list[Match], per_round: int, unlisted_as: str) -> Round:
    days = [match["kickoff"].date() for match in own if match["kickoff"] and not match["is_moved"]]
    is_whole_round = all(match["is_in_table"] and match["is_numbered"] for match in own)
    unlisted = max(per_round - len(own), 0) if is_whole_round else 0
    lacks = _lacks(own, unlisted, unlisted_as)
    if days and own[0]["is_in_table"] and len(own) < per_round and not lacks:
        lacks = (
            f"Your data has {counted(len(own), 'match', 'matches')} of these days. A round has {per_round}."
        )
    return Round(
        number,
        own[0]["round_name"] if own else f"Round {number}",
        min(days, default=None),
        max(days, default=None),
        sum(match["is_held"] for match in own),
        len(own) + unlisted,
        lacks,
    )


@asked_often
def schedule(database: Database, of: LeagueSeason) -> Schedule:
    matches = run(database, read("schedule"), **vars(of)).records()
    format_ = CompetitionFormat(**run(database, _FORMAT, **vars(of)).records()[0])
    return _schedule_of(of, format_, matches, date.today())


def as_it_stood(season: Schedule, day: date) -> Schedule:
    """Return the season at the end of a day, with every later match still to come."""
    to_come = dict.fromkeys(("is_held", "is_played", "is_left_out"), False)
    matches = [
        dict(each) if each["kickoff"] and each["kickoff"].date() <= day else each | to_come
        for each in season.matches
    ]
    return _schedule_of(season.of, season.format, matches, min(day, date.today()))


def _schedule_of(of: LeagueSeason, format_: CompetitionFormat, matches: list[Match], today: date) -> Schedule:
    latest, reached = _last_begun(matches, "is_held"), _last_begun(matches, "is_played")
    last_played = max(
        (each["kickoff"] for each in matches if each["is_played"] and each["kickoff"]), default=None
    )
    by_round: dict[int, list[Match]] = {n: [] for n in range(1, max(each["round"] for each in matches) + 1)}
    for match in matches:
        match["status"] = _status(match, match["round"] < reached + match["is_moved"], last_played)
        by_round[match["round"]].append(match)

    for_points = [each for each in matches if each["is_in_table"]]
    last_listed = max((each["kickoff"] for each in matches if each["kickoff"]), default=None)
    has_ended = is_over(of.season, today, last_played, last_listed, is_played_out=False) or any(
        each["is_played"] and not each["is_in_table"] and each["round"] > for_points[-1]["round"]
        for each in matches
        if for_points
    )

    def unlisted_as(number: int) -> str:
        if len(for_points) >= format_.matches_in_table:
            return ELSEWHERE
        if has_ended:
            return NOT_HELD
        return f"{POSTPONED if number < reached else TO_COME}, or {NOT_HELD}"

    last_for_points = max((each["round"] for each in for_points), default=0)
    rounds = [
        _round(
            number, own, format_.matches_per_round if number <= last_for_points else 0, unlisted_as(number)
        )
        for number, own in by_round.items()
    ]
    return Schedule(of, format_, matches, rounds, latest, reached, has_ended)
