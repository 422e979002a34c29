"""The rounds of a knockout, and their names."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from xt_assets.stages.competitions.fixtures import Fixture, Placing, teams_of
from xt_assets.stages.competitions.stage_names import FINAL, PLAY_OFFS, THIRD_PLACE, knockout_name

Tie = list[Fixture]  # Its legs, in order.

# The first legs of one round may be a week apart.
LONGEST_PAUSE = timedelta(days=10)
UNNAMED = "Knockout round"
_LEGS = ("", ", second leg")


def _winner(tie: Tie) -> int | None:
    """Return who won on aggregate, or by the last leg's shoot-out."""
    goals = Counter[int]()
    for leg in tie:
        goals.update({team: scored for team, scored, _ in leg.score})
    return (
        tie[-1]._replace(score=tuple((team, goals[team], kicks) for team, _, kicks in tie[-1].score)).winner
    )


def _in_order_of_elimination(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """Order matches that have no dates. A round is the ties with a team that meets nobody else afterwards."""
    left, ordered = list(fixtures), []
    while left:
        opponents = Counter(team for pair in {each.teams for each in left} for team in pair)
        losers = [each for each in left if any(opponents[team] == 1 for team in each.teams)]
        # The last four all have two matches, if there is one for third place, and then only the ids tell.
        ordered += losers or [
            each for each in left if each == left[0] or each.teams.isdisjoint(left[0].teams)
        ]
        left = [each for each in left if each not in ordered]
    return ordered


def _ties_by_round(fixtures: Sequence[Fixture]) -> list[list[Tie]]:
    """Split matches that are in order of play. The next round begins when a team meets another opponent."""
    rounds: list[list[Tie]] = []
    for fixture in fixtures:
        ties = rounds[-1] if rounds else []
        if tie := next((each for each in ties if each[0].teams == fixture.teams), None):
            tie.append(fixture)
            continue
        if not ties or _opens_round(fixture, ties):
            rounds.append([])
        rounds[-1].append([fixture])
    return rounds


def _opens_round(fixture: Fixture, ties: list[Tie]) -> bool:
    before = ties[-1][0]
    if fixture.stage and before.stage:
        return (
            fixture.stage != before.stage and {fixture.stage, before.stage} != {FINAL, THIRD_PLACE}
        ) or any(tie[0].teams & fixture.teams for tie in ties)
    is_late = fixture.is_dated and fixture.kickoff - before.kickoff > LONGEST_PAUSE
    return is_late or any(tie[0].teams & fixture.teams for tie in ties)


def _teams(ties: Sequence[Tie]) -> frozenset[int]:
    return teams_of(tie[0] for tie in ties)


def _for_third_place(rounds: list[list[Tie]]) -> Tie | None:
    """Return the tie of the last round that is between teams that had already lost."""
    if len(rounds) < 2 or len(rounds[-1]) > 2 or len(rounds[-2]) > 2:
        return None
    losers = {
        team for tie in rounds[-2] if (won := _winner(tie)) is not None for team in tie[0].teams - {won}
    }
    return next((tie for tie in rounds[-1] if tie[0].teams & losers), None)


def _sizes(rounds: list[list[Tie]], first_size: int) -> list[int]:
    """Return how many teams each round is for, or 0 where that cannot be told."""
    # A round is seen to be whole when the next is made of its teams alone.
    whole = [
        (2 * len(ties), at)
        for at, (ties, following) in enumerate(pairwise(rounds))
        if len(ties) > 1 and len(ties).bit_count() == 1 and _teams(following) <= _teams(ties)
    ]
    if whole:
        size, anchor = max(whole)
    elif _for_third_place(rounds):
        size, anchor = 2, len(rounds) - 1
    else:
        size, anchor = first_size, 0
    sizes = [int(size * 2.0 ** (anchor - at)) for at in range(len(rounds))]
    for at in reversed(range(anchor)):
        # Most teams have a bye in a preliminary round.
        if not sizes[at + 1] or (whole and 4 * len(rounds[at]) <= sizes[at]):
            sizes[at] = 0
    # The last round may have a tie more, for third place.
    return [
        size if size > 1 and 2 * len(ties) <= max(size, 4) else 0
        for size, ties in zip(sizes, rounds, strict=True)
    ]


def _as_play_off(stage: str) -> str:
    return stage if "play" in stage.lower() else f"Play-off {stage[0].lower()}{stage[1:]}"


def place_knockouts(
    fixtures: Sequence[Fixture], after_round: int, first_size: int = 0, *, in_league: bool = False
) -> dict[Fixture, Placing]:
    """Give each match its stage and round. Each leg is a round, and the final shares one with third place.

    The fixtures are in order of play. `first_size` is how many teams are expected in the first round, if known.
    """
    is_ordered = all(each.is_dated or each.round for each in fixtures)
    rounds = _ties_by_round(fixtures if is_ordered else _in_order_of_elimination(fixtures))
    third, number = _for_third_place(rounds), after_round
    placings: dict[Fixture, Placing] = {}
    for at, (ties, size) in enumerate(zip(rounds, _sizes(rounds, first_size), strict=True)):
        unnamed = PLAY_OFFS if in_league or (after_round and not at and len(rounds) > 2) else UNNAMED
        inferred = knockout_name(size) if size else unnamed
        for leg in range(max(map(len, ties))):
            stages = {
                tie[leg]: tie[leg].stage or (THIRD_PLACE if tie is third else inferred)
                for tie in ties
                if leg < len(tie)
            }
            if in_league:
                stages = {each: _as_play_off(stage) for each, stage in stages.items()}
            first, *others = sorted(set(stages.values()))
            name = " and ".join([first, *map(str.lower, others)])
            name += _LEGS[leg] if leg < len(_LEGS) else f", match {leg + 1}"
            number = max(number + 1, min(each.round or 0 for each in stages))
            placings |= {
                each: Placing(stage, number, name, is_in_table=False) for each, stage in stages.items()
            }
    return placings
