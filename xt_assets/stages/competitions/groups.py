"""Which of a tournament's matches are played for points, and in which groups, told from who plays whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from xt_assets.stages.competitions.fixtures import (
    Fixture,
    longest_even_start,
    matches_by_team,
    meetings_by_pair,
    teams_of,
)
from xt_assets.stages.competitions.stage_names import is_table_stage

Group = frozenset[int]

USUAL_SIZE = 4


def linked(fixtures: Iterable[Fixture]) -> list[Group]:
    """Return the sets of teams that these matches link, in the order that they began."""
    found: list[Group] = []
    for fixture in fixtures:
        joined = fixture.teams.union(*(each for each in found if each & fixture.teams))
        found = list(dict.fromkeys([*(joined if each & joined else each for each in found), joined]))
    return found


def round_robins(fixtures: Sequence[Fixture]) -> list[Group]:
    """Find the groups without dates. A team that goes out has met its own group and nobody else."""
    met = set(meetings_by_pair(each for each in fixtures if not each.has_extra_time))
    circles = {frozenset[int]().union(*(pair for pair in met if team in pair)) for team in teams_of(fixtures)}
    # Groups that are whole are looked for first, and then those that lack a match.
    for most_unmet in (0, 1):
        found: list[Group] = []
        for circle in sorted(circles, key=lambda each: (-len(each), sorted(each))):
            unmet = sum(frozenset(pair) not in met for pair in combinations(circle, 2))
            if len(circle) > 2 + unmet and unmet <= most_unmet and all(map(circle.isdisjoint, found)):
                found.append(circle)
        if are_whole_groups(found, fixtures):
            break
    return found


def are_whole_groups(groups: Sequence[Group], fixtures: Sequence[Fixture]) -> bool:
    return sum(map(len, groups)) == len(teams_of(fixtures))


def usual_meetings(fixtures: Iterable[Fixture]) -> int:
    """Return how often two teams of a group meet. A knockout rematch or two do not change it."""
    counts = list(meetings_by_pair(fixtures).values())
    return 2 if sum(count > 1 for count in counts) > max(len(counts) / 3, 2) else 1


def _within(groups: Sequence[Group], fixtures: Sequence[Fixture]) -> list[Fixture]:
    """Return the matches inside these groups, without the rematches of later stages."""
    inside = [
        each for each in fixtures if not each.has_extra_time and any(each.teams <= group for group in groups)
    ]
    meetings, met, kept = usual_meetings(inside), Counter[Group](), []
    for fixture in inside:
        met[fixture.teams] += 1
        if met[fixture.teams] <= meetings:
            kept.append(fixture)
    return kept


def _until_groups_mix(fixtures: Sequence[Fixture], size: int) -> list[Fixture]:
    """Return the matches up to the first that would make a group too large, or that needed a winner."""
    groups: list[Group] = []
    for at, fixture in enumerate(fixtures):
        joined = fixture.teams.union(*(each for each in groups if each & fixture.teams))
        # A group may have a team too many, as when a name is misspelt. The others then go on playing.
        met = meetings_by_pair(fixtures[:at]) if len(joined) == size + 1 else {}
        goes_on = (
            bool(met)
            and sum(
                each.teams not in met and any(each.teams <= group for group in groups)
                for each in fixtures[at:]
            )
            > 1
        )
        if (len(joined) > size and joined not in groups and not goes_on) or fixture.has_extra_time:
            return list(fixtures[:at])
        groups = [*(each for each in groups if not each & joined), joined]
    return list(fixtures)


def _is_played_for_points(fixtures: Sequence[Fixture], has_legs: bool) -> bool:
    """Tell whether these matches show what no knockout does: a draw that stands, or a loser who plays on."""
    met = meetings_by_pair(fixtures)
    for at, fixture in enumerate(fixtures):
        later = teams_of(each for each in fixtures[at + 1 :] if each.teams != fixture.teams)
        is_single = bool(fixture.score) and met[fixture.teams] == 1 and not has_legs
        if fixture.teams <= later or (is_single and fixture.winner is None):
            return True
        if is_single and any(team != fixture.winner for team in fixture.teams & later):
            return True
    return False


def _league_phase(fixtures: list[Fixture]) -> list[Fixture]:
    """Return the matches of one table in which each team meets only some of the others."""
    even = longest_even_start(fixtures)
    played = max(matches_by_team(even).values(), default=0)
    if played < USUAL_SIZE - 1 or len(linked(even)) > 1:
        return []
    rest = fixtures[len(even) :]
    # While it is running, the rest are its next round. A knockout round has fewer teams, who meet twice.
    is_running = len(meetings_by_pair(rest)) == len(rest) and all(
        count == 1 for count in matches_by_team(rest).values()
    )
    return fixtures if is_running and played < 8 and not any(each.has_extra_time for each in rest) else even


def _inferred(fixtures: list[Fixture], has_legs: bool) -> tuple[list[Fixture], int]:
    groups = round_robins(fixtures)
    if groups and are_whole_groups(groups, fixtures):
        return _within(groups, fixtures), max(map(len, groups))
    size = max([USUAL_SIZE, *map(len, groups)])
    if not all(each.is_dated for each in fixtures):
        rest = [each for each in fixtures if all(each.teams.isdisjoint(group) for group in groups)]
        loose = [each for each in linked(rest) if len(each) <= size]
        is_grouped = groups or (len(loose) == len(linked(rest)) and _is_played_for_points(rest, has_legs))
        return _within([*groups, *loose], fixtures) if is_grouped else [], size
    start = _until_groups_mix(fixtures, size)
    if len(phase := _league_phase(fixtures)) > len(start):
        return phase, len(teams_of(phase))
    is_grouped = groups or _is_played_for_points(start, has_legs)
    return _within(linked(start), start) if is_grouped else [], size


def table_matches(fixtures: list[Fixture], has_legs: bool) -> tuple[list[Fixture], int]:
    """Return the matches that are played for points, and how many teams a group has.

    The fixtures are in order of play. `has_legs` says that a knockout tie may be two matches.
    """
    stated = {each for each in fixtures if is_table_stage(each.stage) or (each.group and not each.stage)}
    unstated = [each for each in fixtures if not each.stage and each not in stated]
    if not stated:
        return _inferred(unstated, has_legs) if unstated else ([], 0)
    # Some providers name only the groups' matches, and a match may come without the file that names it.
    told, _ = _inferred(fixtures, has_legs) if unstated else ([], 0)
    chosen = [each for each in fixtures if each in stated or (each in told and not each.stage)]
    return chosen, max(map(len, linked(chosen)))


def name_groups(fixtures: Sequence[Fixture], letters: dict[int, str]) -> dict[Fixture, str]:
    """Give each match its group: as stated, or by a team whose letter is known, or else a number."""
    names: dict[Fixture, str] = {}
    for number, group in enumerate(linked(fixtures), 1):
        own = [each for each in fixtures if each.teams <= group]
        said = Counter(each.group for each in own if each.group)
        known = [
            *(name for name, _ in said.most_common()),
            *(letters[t] for t in sorted(group) if t in letters),
        ]
        # A second group stage links groups that have names of their own.
        names |= {each: each.group or (known[0] if known else str(number)) for each in own}
    return names


def group_rounds(fixtures: Sequence[Fixture]) -> dict[Fixture, int]:
    """Give each match its round: as stated, or else the one after both its teams' last."""
    rounds: dict[Fixture, int] = {}
    played: dict[int, set[int]] = {team: set() for team in teams_of(fixtures)}
    for fixture in fixtures:
        taken = set[int]().union(*(played[team] for team in fixture.teams))
        first_free = min(set(range(1, len(taken) + 2)) - taken)
        rounds[fixture] = fixture.round or (max(taken, default=0) + 1 if fixture.is_dated else first_free)
        for team in fixture.teams:
            played[team].add(rounds[fixture])
    return rounds
