"""A league-season's matches in their rounds, and what each round lacks."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from xt_assets.questions.cup_rounds import cup_round_names, cup_rounds, groups
from xt_assets.questions.database import Database, asked_often
from xt_assets.questions.league_rounds import Fixture, league_rounds
from xt_assets.questions.league_season import LeagueSeason
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import counted
from xt_resources.competitions import TOP_FIVE, Partition, usual_teams

Match = dict[str, Any]  # A row of schedule.sql, with its `round`, `is_moved` and `status`.

HELD, NOT_HELD, LEFT_OUT, POSTPONED, TO_COME = "held", "not held", "left out", "postponed", "not yet played"
ELSEWHERE = "counted in another round"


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
    matches: list[Match]
    rounds: list[Round]  # Every one, from the first.
    latest: int  # The round played last. Making up a postponed match does not change it.
    groups: list[frozenset[int]]  # A tournament's, if they can be told.
    group_rounds: int
    is_whole_list: bool
    began_late: bool  # Rounds must be missing from the start.
    absent: dict[int, int]  # By round: how many matches are not held that may have been played.

    @property
    def round_of(self) -> dict[int, int]:
        return {match["match_id"]: match["round"] for match in self.matches}


def _last_begun(on_time: dict[int, list[Match]], test: str) -> int:
    """The round that began last, of those with such a match."""
    begun = [(match["kickoff"], number) for number, own in on_time.items() for match in own if match[test]]
    return max(begun, default=(None, 1))[1]


def _status(match: Match, is_overtaken: bool, last_played: datetime) -> str:
    if match["is_held"]:
        return HELD
    if match["is_played"] or match["is_left_out"]:
        return LEFT_OUT if match["is_left_out"] else NOT_HELD
    # A postponed match keeps its old date until it is given a new one.
    return POSTPONED if is_overtaken or match["kickoff"] < last_played - timedelta(days=1) else TO_COME


def _lacks(matches: list[Match], unlisted: int, unlisted_as: str) -> str:
    reasons = Counter(match["status"] for match in matches)
    held = reasons.pop(HELD, 0)
    reasons[unlisted_as] += unlisted
    if not +reasons:
        return ""
    why = "; ".join(f"{count} {reason}" for reason, count in (+reasons).items())
    return f"Incomplete, with {held} of {counted(held + reasons.total(), 'match', 'matches')}: {why}."


def _began_late(of: LeagueSeason, first: datetime) -> bool:
    """Whether the first match held comes after these leagues begin, so that rounds must be missing."""
    year = int(of.season[:4])
    return of.league in TOP_FIVE and first.date() > date(year, 10 if year == 2020 else 9, 3)


def _unlisted_as(
    by_round: dict[int, list[Match]], reached: int, per_round: int, in_all: int
) -> dict[int, str]:
    """Why each round may lack matches that no fixture list names."""
    if sum(map(len, by_round.values())) >= in_all and (len(by_round) - 1) * per_round >= in_all:
        return dict.fromkeys(by_round, ELSEWHERE)
    if reached * per_round >= in_all:
        return dict.fromkeys(by_round, NOT_HELD)
    is_patchy = sum(len(by_round[number]) for number in range(1, reached)) < 0.75 * per_round * (reached - 1)
    earlier = NOT_HELD if is_patchy else f"{POSTPONED}, or {NOT_HELD}"
    return {number: earlier if number < reached else f"{TO_COME}, or {NOT_HELD}" for number in by_round}


def _name(number: int, days: list[date], is_numbered: bool) -> str:
    return f"Round {number}" if is_numbered or not days else f"Matches from {days[0].day} {days[0]:%B}"


@asked_often
def schedule(database: Database, of: LeagueSeason) -> Schedule:
    matches = run(database, read("schedule"), **vars(of)).records()
    fixtures = [
        Fixture(each["match_id"], each["kickoff"], frozenset((each["home_team_id"], each["away_team_id"])))
        for each in matches
    ]
    teams = max(
        len({team for each in fixtures for team in each.teams}), usual_teams(Partition(of.league, of.season))
    )
    per_round = 0 if of.is_tournament else teams // 2
    round_of, moved = league_rounds(fixtures, per_round) if per_round else (cup_rounds(fixtures), set())
    by_round: dict[int, list[Match]] = {number: [] for number in range(1, max(round_of.values()) + 1)}
    for match in matches:
        match |= {"round": round_of[match["match_id"]], "is_moved": match["match_id"] in moved}
        by_round[match["round"]].append(match)
    on_time = {number: [each for each in own if not each["is_moved"]] for number, own in by_round.items()}

    latest, reached = _last_begun(on_time, "is_held"), _last_begun(on_time, "is_played")
    last_played = max(match["kickoff"] for match in matches if match["is_played"])
    for match in matches:
        match["status"] = _status(match, match["round"] < reached + match["is_moved"], last_played)
    # Two teams are a match or a tie, and say nothing of their league.
    is_whole_list = len(matches) >= of.matches_expected and teams > 2
    began_late = not is_whole_list and (per_round == 1 or _began_late(of, matches[0]["kickoff"]))
    names = cup_round_names(fixtures, round_of) if of.is_tournament else {}
    unlisted_as = _unlisted_as(by_round, reached, per_round, of.matches_expected)
    rounds, absent = [], {}
    for number, own in by_round.items():
        days = [match["kickoff"].date() for match in on_time[number]]
        if is_spare := bool(own) and not days and number > reached:  # No round has room for these.
            names[number] = "Rearranged matches"
        unlisted = 0 if is_spare else max(per_round - len(own), 0)
        absent[number] = sum(match["status"] in (NOT_HELD, LEFT_OUT) for match in own)
        absent[number] += unlisted if number <= reached and unlisted_as[number] != ELSEWHERE else 0
        rounds.append(
            Round(
                number,
                names.get(number) or _name(number, days, is_numbered=bool(per_round) and not began_late),
                min(days, default=None),
                max(days, default=None),
                sum(match["is_held"] for match in own),
                len(own) + unlisted,
                _lacks(own, unlisted, unlisted_as[number]),
            )
        )
    found = groups(fixtures, round_of) if of.is_tournament else ([], 0)
    return Schedule(of, matches, rounds, latest, *found, is_whole_list, began_late, absent)
