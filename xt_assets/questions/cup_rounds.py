"""A tournament's rounds and groups, told from who played whom."""

from collections.abc import Mapping, Sequence

from xt_assets.questions.league_rounds import Fixture, in_order

GROUP_SIZES = range(3, 7)
_LAST = {32: "Round of 32", 16: "Round of 16", 8: "Quarter-finals", 4: "Semi-finals", 2: "Final round"}


def cup_rounds(fixtures: Sequence[Fixture]) -> dict[int, int]:
    """Each match's round, from 1. The next begins when a team plays again."""
    round_of, number = {}, 1
    playing: set[int] = set()
    for fixture in in_order(fixtures):
        if playing & fixture.teams:
            number, playing = number + 1, set()
        playing |= fixture.teams
        round_of[fixture.match_id] = number
    return round_of


def _by_round(fixtures: Sequence[Fixture], round_of: Mapping[int, int]) -> list[list[frozenset[int]]]:
    rounds: list[list[frozenset[int]]] = [[] for _ in range(max(round_of.values(), default=0))]
    for fixture in in_order(fixtures):
        rounds[round_of[fixture.match_id] - 1].append(fixture.teams)
    return rounds


def groups(fixtures: Sequence[Fixture], round_of: Mapping[int, int]) -> tuple[list[frozenset[int]], int]:
    """The groups in the order that they began, and how many rounds they have played. None if they cannot be told.

    After two rounds, the teams that matches link are a group. In a knockout, the losers would not have played on.
    """
    linked: list[frozenset[int]] = []
    found: list[frozenset[int]] = []
    last, first_teams = 0, frozenset[int]()
    for number, pairs in enumerate(_by_round(fixtures, round_of), 1):
        first_teams = first_teams or first_teams.union(*pairs)
        for pair in pairs:
            joined = pair.union(*(each for each in linked if each & pair))
            linked = list(dict.fromkeys([*(joined if each & pair else each for each in linked), joined]))
        if found and not set(found) <= set(linked):
            break
        sizes = {len(each) for each in linked}
        plays_on = len(pairs) * 2 > len(first_teams) / 2
        if found or (len(sizes) == 1 and sizes <= set(GROUP_SIZES) and plays_on):
            found, last = found or linked, number
    return found, last


def cup_round_names(fixtures: Sequence[Fixture], round_of: Mapping[int, int]) -> dict[int, str]:
    """Of the rounds that can be told: the groups', and those in which half of the teams go out."""
    found, last = groups(fixtures, round_of)
    names = {number: f"Group round {number}" for number in range(1, last + 1)}
    rounds = [set(pairs) for pairs in _by_round(fixtures, round_of)]
    teams = [frozenset[int]().union(*pairs) for pairs in rounds]
    left = 0  # How many teams began the round before, if that is known.
    for at in range(last, len(rounds)):
        if left and rounds[at] <= rounds[at - 1]:
            names[at + 1] = f"{names[at]}, second leg"
        elif left == 4 and len(teams[at]) == 4:
            names[at + 1] = _LAST[2]
        else:
            # The first is whole if the next has begun, or if just half of the groups' teams are in it.
            is_whole = at == last and found and (at + 1 < len(rounds) or 2 * len(teams[at]) == len(teams[0]))
            left = len(teams[at]) if is_whole else left // 2 if teams[at] <= teams[at - 1] else 0
            if left not in _LAST or len(teams[at]) > left:
                break
            names[at + 1] = _LAST[left]
    return names
