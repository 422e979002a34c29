"""A league's rounds: as the provider states them, or else inferred, or else by their dates."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise

from xt_assets.stages.competitions.fixtures import Fixture, Placing, in_order, teams_of
from xt_assets.stages.competitions.league_rounds import (
    LONGEST_PAUSE,
    LONGEST_ROUND,
    league_rounds,
    runs_of_days,
)
from xt_assets.stages.competitions.stage_names import REGULAR_SEASON
from xt_resources.competitions import TOP_FIVE, Partition

REARRANGED, WITHOUT_DATES = "Rearranged matches", "Matches without a date"
# Below this share of their matches, a few rounds in a row could hide another or be mistaken for one.
LEAST_SHARE_HELD = 0.7
ROUNDS_IN_VIEW = 4
LEAST_SHARE_BY_ID = 0.8

Rounds = dict[int, list[Fixture]]


def _by_round(round_of: Mapping[Fixture, int]) -> Rounds:
    rounds = defaultdict(list)
    for fixture in in_order(round_of):
        rounds[round_of[fixture]].append(fixture)
    return dict(sorted(rounds.items()))


def _main_days(matches: Sequence[Fixture]) -> Sequence[Fixture]:
    """Return the most of a round's matches that were played within a few days."""
    dated = [each for each in matches if each.is_dated]
    runs = (
        [each for each in dated if timedelta() <= each.kickoff - first.kickoff <= LONGEST_ROUND]
        for first in dated
    )
    return max(runs, key=len, default=[])


def _is_during(fixture: Fixture, days: Sequence[Fixture]) -> bool:
    return (
        bool(days) and days[-1].kickoff - LONGEST_ROUND <= fixture.kickoff <= days[0].kickoff + LONGEST_ROUND
    )


def _moved(rounds: Rounds) -> set[Fixture]:
    """Return the matches played outside their round's days. A whole round may have been put off."""
    days = {number: found for number, own in rounds.items() if (found := _main_days(own))}
    moved = set()
    for number, main in days.items():
        later = [own[0].kickoff for other, own in days.items() if other > number][:3]
        is_put_off = len(later) == 3 and max(later) < main[0].kickoff
        moved |= {
            each for each in rounds[number] if each.is_dated and (is_put_off or not _is_during(each, main))
        }
    return moved


def _as_stated(fixtures: Sequence[Fixture]) -> dict[Fixture, Placing]:
    """Keep the provider's numbers. A stage that counts from 1 again carries on from the one before."""
    stages: dict[str, dict[Fixture, int]] = defaultdict(dict)
    for fixture in fixtures:
        if fixture.round:
            stages[fixture.stage or REGULAR_SEASON][fixture] = fixture.round
    placings: dict[Fixture, Placing] = {}
    for stage, round_of in stages.items():
        taken = {(placing.round, team) for each, placing in placings.items() for team in each.teams}
        starts_again = any((n, team) in taken for each, n in round_of.items() for team in each.teams)
        offset, moved = max(taken)[0] if starts_again else 0, _moved(_by_round(round_of))
        for fixture, number in round_of.items():
            name = f"{stage}, round {number}" if starts_again else f"Round {number}"
            placings[fixture] = Placing(stage, offset + number, name, is_moved=fixture in moved)
    return placings


def _join_stated(fixture: Fixture, placings: Mapping[Fixture, Placing]) -> Placing | None:
    """Find the round of a match that came without one: that of its days, or the only one that lacks its teams."""
    rounds = _by_round({each: placing.round for each, placing in placings.items()})
    free = [own for own in rounds.values() if fixture.teams.isdisjoint(teams_of(own))]
    during = [own for own in free if fixture.is_dated and _is_during(fixture, _main_days(own))]
    if not during and len(free) != 1:
        return None
    nearest = min(during or free, key=lambda own: abs(own[len(own) // 2].kickoff - fixture.kickoff))
    return placings[nearest[0]]._replace(is_moved=fixture.is_dated and not during)


def _began_late(partition: Partition, first: Fixture) -> bool:
    """Tell whether the first match comes after these leagues begin, so that rounds must be missing."""
    year = int(partition.season[:4])
    return partition.league in TOP_FIVE and first.kickoff.date() > date(year, 10 if year == 2020 else 9, 3)


def _agreeing_with_ids(round_of: Mapping[Fixture, int], per_round: int) -> set[Fixture]:
    """Return the matches whose ids fall where their rounds would, if ids ran through the season in order."""
    best: set[Fixture] = set()
    for sign in (1, -1):
        offsets = {each: sign * each.match_id - (n - 1) * per_round for each, n in round_of.items()}
        for first in {offset for each, offset in offsets.items() if round_of[each] <= ROUNDS_IN_VIEW}:
            best = max(best, {each for each, at in offsets.items() if 0 <= at - first < per_round}, key=len)
    return best


def _rounds_known(rounds: Rounds, moved: set[int], by_id: set[Fixture], per_round: int) -> int:
    """Count the rounds from the first whose numbers can be relied on."""
    last = max(rounds)
    on_time = [[each for each in rounds.get(n, []) if each.match_id not in moved] for n in range(1, last + 1)]
    pauses = [b[0].kickoff - a[-1].kickoff > LONGEST_PAUSE for a, b in pairwise(filter(None, on_time))]
    # Where there is a match every day, the calendar does not show where a round ends.
    has_breaks = sum(pauses) >= len(pauses) / 2
    for number in range(1, last + 1):
        first = max(1, min(number - ROUNDS_IN_VIEW // 2, last - ROUNDS_IN_VIEW))
        # The latest round may still be being played, and one that is empty was put off whole.
        near = [rounds[n] for n in range(first, min(first + ROUNDS_IN_VIEW, max(last, 2))) if n in rounds]
        matches = [each for own in near for each in own]
        is_full = has_breaks and len(matches) >= LEAST_SHARE_HELD * per_round * len(near)
        own = rounds.get(number, [])
        is_by_id = len(matches) > 2 and all(
            len(by_id.intersection(each)) >= LEAST_SHARE_BY_ID * len(each) for each in (matches, own)
        )
        if not is_full and not is_by_id:
            return number - 1
    return last


def _first_doubtful_round(
    rounds: Rounds, moved: set[int], by_id: set[Fixture], per_round: int, in_season: int
) -> int:
    """Return the round from which the numbers may be one out, or the one after the last."""
    doubts = [max(rounds) + 1]
    on_time = {n: [each for each in own if each.match_id not in moved] for n, own in rounds.items()}
    round_of = {
        each: n for n, own in rounds.items() for each in own if each.match_id in moved and each not in by_id
    }
    # Many matches that were put in other rounds' gaps, and played together, may have been a round themselves.
    for run in runs_of_days(in_order(round_of)):
        if len(run) >= max(per_round / 2, 3) and len({round_of[each] for each in run}) > 2:
            doubts += [n for n, own in on_time.items() if own and own[-1].kickoff > run[0].kickoff]
    # With more rounds than the season has, one of the thin ones is no round.
    if max(rounds) > in_season:
        thin = (n for n, own in on_time.items() if len(own) < LEAST_SHARE_HELD * per_round)
        doubts += [n for n in thin if not by_id.issuperset(rounds[n])]
    return min(doubts)


def _inferred(
    fixtures: list[Fixture], partition: Partition, per_round: int, in_all: int
) -> dict[Fixture, Placing]:
    """Number the rounds for as far as that can be known, and leave out the matches of the rest."""
    if per_round < 2 or (len(fixtures) < in_all and _began_late(partition, fixtures[0])):
        return {}
    numbers, moved = league_rounds(fixtures, per_round, in_all // per_round)
    round_of = {each: numbers[each.match_id] for each in fixtures}
    rounds, by_id = _by_round(round_of), _agreeing_with_ids(round_of, per_round)
    doubtful = _first_doubtful_round(rounds, moved, by_id, per_round, in_all // per_round)
    known = min(_rounds_known(rounds, moved, by_id, per_round), doubtful - 1)
    reached = max((n for each, n in round_of.items() if each.match_id not in moved), default=0)
    placings = {}
    for fixture, number in round_of.items():
        is_moved = fixture.match_id in moved
        if number > reached and known >= reached:  # No round has room for it yet.
            placings[fixture] = Placing(REGULAR_SEASON, number, REARRANGED, is_numbered=False, is_moved=True)
        elif number <= known and (known >= reached or not is_moved or fixture in by_id):
            placings[fixture] = Placing(REGULAR_SEASON, number, f"Round {number}", is_moved=is_moved)
    return placings


def by_dates(fixtures: Sequence[Fixture], after_round: int) -> dict[Fixture, Placing]:
    """Put matches whose round is not known with the others of their days."""
    dated = runs_of_days([each for each in fixtures if each.is_dated])
    named = [(f"Matches from {run[0].kickoff.day} {run[0].kickoff:%B}", run) for run in dated]
    if undated := [each for each in fixtures if not each.is_dated]:
        named.append((WITHOUT_DATES, undated))
    return {
        each: Placing(each.stage or REGULAR_SEASON, number, name, is_numbered=False)
        for number, (name, run) in enumerate(named, after_round + 1)
        for each in run
    }


def place_league_matches(
    fixtures: list[Fixture], partition: Partition, per_round: int, in_all: int
) -> dict[Fixture, Placing]:
    """Give each match of a regular season its round. `per_round` and `in_all` count the matches of a whole one."""
    placings = _as_stated(fixtures)
    dated = [each for each in fixtures if each.is_dated]
    if dated and 2 * len(placings) < len(fixtures):
        inferred = _inferred(dated, partition, per_round, in_all)
        agreed = Counter(
            inferred[each].round == placings[each].round for each in placings if each in inferred
        )
        placings = inferred | placings if agreed[True] >= agreed[False] else placings
    if any(each.round for each in fixtures):
        for fixture in fixtures:
            if fixture not in placings and (placing := _join_stated(fixture, placings)):
                placings[fixture] = placing
    last = max((each.round for each in placings.values()), default=0)
    return placings | by_dates([each for each in fixtures if each not in placings], last)
