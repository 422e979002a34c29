"""Which held match, if any, a copy is of."""

from collections.abc import Callable
from datetime import timedelta

from xt_resources.sources.held import SAME_KICKOFF, HeldMatch
from xt_resources.sources.importer.copies import Facts
from xt_resources.sources.importer.cover import Examined
from xt_resources.text import slug

# A match that is abandoned or put off keeps its id, and is played within this time.
_REPLAYED_WITHIN = timedelta(days=180)
# A file of the second half may give the time at which that half began.
_SAME_SESSION = timedelta(minutes=90)


def team_names(match: HeldMatch) -> frozenset[str]:
    return frozenset(slug(name) or name for name in (match.home_team, match.away_team) if name)


def claimed_id(facts: Facts) -> int | None:
    return facts.match.match_id or facts.spare_id


def _has_same_teams(new: Facts, old: Facts) -> bool:
    """People reuse ids, and two feeds of one provider share none, so for those the names tell."""
    if new.is_typed or (new.numbering and old.numbering):
        names = team_names(new.match)
        return len(names) == 2 and names == team_names(old.match)
    return bool(new.match.teams) and set(new.match.teams or ()) == set(old.match.teams or ())


def _is_same_day(new: Facts, old: Facts) -> bool:
    one, other = new.match.kickoff, old.match.kickoff
    if not (one and other):
        return False
    return one.date() == other.date() if new.is_typed else abs(one - other) < SAME_KICKOFF


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and slug(one) != slug(other))


def _is_another_meeting(new: Examined, old: Examined) -> bool:
    """Tell apart two matches that a person recorded between the same clubs, whose events differ."""
    times = [each.facts.match.kickoff for each in (new, old)]
    timed = [time for time in times if time and (time.hour, time.minute) != (0, 0)]
    return (
        (len(timed) == 2 and abs(timed[0] - timed[1]) > _SAME_SESSION)
        or _differ(new.facts.competition.name, old.facts.competition.name)
        or (_differ(new.facts.title, old.facts.title) and new.cover.within(old.cover) > 0)
        or new.cover.has_other_players(old.cover)
        or new.cover.has_other_goals(old.cover)
    )


def likeness(new: Examined, old: Examined, is_same_content: Callable[[], bool]) -> int:
    """Give 0 if the copies are of two matches. Otherwise give more the surer it is that they are of one."""
    one, other = new.facts, old.facts
    has_its_id = claimed_id(one) == other.match.match_id
    if one.numbering and one.numbering == other.numbering:
        return 3 * has_its_id
    if one.event_ids and other.event_ids:
        return 0 if one.event_ids.isdisjoint(other.event_ids) else 3
    if not (one.match.teams and other.match.teams):  # An empty or damaged copy has only its id to go by.
        return int(has_its_id)
    if not _has_same_teams(one, other):
        return 0
    if _is_same_day(one, other):
        if not one.is_typed:
            return 2 + has_its_id
        if is_same_content() or new.cover.is_same_play(old.cover):
            return 3 - _differ(one.title, other.title)
        return int(not _is_another_meeting(new, old))
    if one.match.kickoff and other.match.kickoff:
        is_near = abs(one.match.kickoff - other.match.kickoff) < _REPLAYED_WITHIN
        return int(has_its_id and is_near and bool(new.fault or old.fault))
    if has_its_id and not one.is_typed:
        return 2
    if _differ(one.title, other.title):
        return 0
    if is_same_content() or new.cover.is_same_play(old.cover):
        return 2
    # With no date, two halves of one match are known by their not overlapping.
    is_undated = not (one.match.kickoff or other.match.kickoff)
    is_rest = one.is_typed and is_undated and not new.cover.within(old.cover)
    return int(is_rest and not _is_another_meeting(new, old))


def may_correct(new: Facts, old: Facts) -> bool:
    """Tell whether a typed copy with the held one's events would be a correction of its date or teams."""
    shares_a_team = bool(team_names(new.match) & team_names(old.match))
    if _differ(new.title, old.title) and not _is_same_day(new, old):
        return False
    return new.is_typed and (
        (bool(new.match.match_id) and new.match.match_id == old.match.match_id)
        or (new.file_name is not None and new.file_name == old.file_name)
        or (_is_same_day(new, old) and shares_a_team)
    )
