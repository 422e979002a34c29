"""A season's shape: which matches make its table, and the stage, group and round of each."""

from typing import NamedTuple

from xt_assets.stages.competitions import groups
from xt_assets.stages.competitions.fixtures import Fixture, Placing, in_order, matches_by_team, teams_of
from xt_assets.stages.competitions.knockouts import UNNAMED, place_knockouts
from xt_assets.stages.competitions.numbering import by_dates, place_league_matches
from xt_assets.stages.competitions.play_offs import HOME_AND_AWAY, Length, play_offs, season_length
from xt_assets.stages.competitions.stage_names import GROUP_STAGE, LEAGUE_PHASE, is_table_stage
from xt_resources.competitions import TOP_FIVE, TOURNAMENTS, Partition, closing_date, is_split, usual_teams


class Shape(NamedTuple):
    placings: dict[Fixture, Placing]
    is_cup: bool
    teams: int  # In its table, or in all its groups.
    length: Length


def _last_round(placings: dict[Fixture, Placing]) -> int:
    return max((each.round for each in placings.values()), default=0)


def _looks_like_a_cup(fixtures: list[Fixture], partition: Partition) -> bool:
    """Tell whether a competition that nobody has declared a tournament is played in groups all the same."""
    if partition.league in TOP_FIVE:
        return False
    if any(each.stage == GROUP_STAGE for each in fixtures):
        return True
    found = groups.round_robins(fixtures)
    is_named = len(groups.linked(each for each in fixtures if each.group)) > 1
    return is_named or (len(found) > 1 and groups.are_whole_groups(found, fixtures))


def _cup(
    fixtures: list[Fixture], partition: Partition, meetings: int | None, letters: dict[int, str]
) -> Shape:
    table, size = groups.table_matches(fixtures, has_legs=is_split(partition.season))
    teams, found = len(teams_of(table)), groups.linked(table)
    most = max(matches_by_team(table).values(), default=0)
    meetings = meetings or groups.usual_meetings(table)
    is_one_table = len(found) == 1 and size > 8 and not any(each.group for each in table)
    names = {} if is_one_table else groups.name_groups(table, letters)
    stage, word = (LEAGUE_PHASE, "Round") if is_one_table else (GROUP_STAGE, "Group round")
    placings = {
        each: Placing(
            each.stage if each.stage and is_table_stage(each.stage) else stage,
            number,
            f"{word} {number}",
            group=names.get(each),
        )
        for each, number in groups.group_rounds(table).items()
    }
    # In the international tournaments, the largest bracket that the groups can fill follows them.
    is_bracket_known = partition.league in TOURNAMENTS and len(found) > 1 and teams == size * len(found)
    first_size = 2 ** ((teams - 1).bit_length() - 1) if is_bracket_known else 0
    rest = [each for each in fixtures if each not in placings]
    knockouts = place_knockouts(rest, _last_round(placings), first_size)
    if table:
        placings |= knockouts
    elif any(each.stage or each.has_extra_time or knockouts[each].stage != UNNAMED for each in rest):
        # Any number of rounds may have come before the first that is held.
        placings = {
            each: own._replace(is_numbered=own.round == each.round) for each, own in knockouts.items()
        }
    else:
        # A tournament's first few matches look just like its last.
        placings = {
            each: own._replace(stage=None, is_in_table=False) for each, own in by_dates(rest, 0).items()
        }
    length = (
        Length(None, most, False) if size > 8 or not table else Length(meetings, meetings * (size - 1), False)
    )
    return Shape(placings, True, teams, length)


def _league(fixtures: list[Fixture], partition: Partition, meetings: int | None, is_listed: bool) -> Shape:
    meetings = meetings or (HOME_AND_AWAY if partition.league in TOP_FIVE else None)
    closing = play_offs(fixtures, meetings)
    regular = [each for each in fixtures if each not in closing]
    teams = max(len(teams_of(regular)), usual_teams(partition), 2)
    length = season_length(
        regular, teams, meetings, has_ended=is_listed or bool(closing), closes=closing_date(partition.season)
    )
    placings = place_league_matches(regular, partition, teams // 2, teams * length.matches_per_team // 2)
    placings |= place_knockouts(closing, _last_round(placings), in_league=True)
    return Shape(placings, False, teams, length)


def shape_of(
    fixtures: list[Fixture],
    partition: Partition,
    *,
    is_tournament: bool = False,
    is_listed: bool = False,
    meetings: int | None = None,
    letters: dict[int, str] | None = None,
) -> Shape:
    """Place every match, by what the provider states and otherwise by who played whom and when.

    `is_listed` says that the fixtures come from a provider's list. `meetings` is how often two teams meet, and
    `letters` has the group of some teams, where those are known.
    """
    fixtures = in_order(fixtures)
    if is_tournament or _looks_like_a_cup(fixtures, partition):
        return _cup(fixtures, partition, meetings, letters or {})
    return _league(fixtures, partition, meetings, is_listed)
