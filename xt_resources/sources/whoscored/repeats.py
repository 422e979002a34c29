"""Matches that a home of format 1 holds twice, under two ids or in two leagues."""

from collections import defaultdict

from xt_resources.competitions import Partition, fits_season
from xt_resources.sources.importer.copies import Facts
from xt_resources.sources.importer.shelves import Shelf


def _rank(facts: Facts) -> tuple[bool, int, bool, int]:
    """Of two files of one match, the first counts: not a table's, the fuller, with an id like the site's."""
    match_id = facts.match.match_id
    return bool(facts.gaps), -(facts.events or 0), not 10**6 <= match_id < 10**7, match_id


def repeats(shelf: Shelf, partition: Partition) -> dict[int, str]:
    """Give the ids of the files of a match that another file counts for, each with the reason."""
    own = shelf.held(partition)
    days = {facts.match.kickoff.date() for facts in own if facts.match.kickoff}
    others = shelf.raw.folders()
    seasons = {other.season for other in others}
    seasons = {season for season in seasons if any(fits_season(day, season, is_cup=True) for day in days)}
    meetings = defaultdict(list)
    for other in {partition, *(other for other in others if other.season in seasons)}:
        for facts in own if other == partition else shelf.held(other):
            meetings[facts.match.teams].append((_rank(facts), other, facts.match))
    found = {}
    for match in (facts.match for facts in own):
        same = [each for each in meetings[match.teams] if each[2].is_same(match)]
        if same[1:]:
            _, place, counted = min(same, key=lambda each: each[:2])
            if (place, counted.match_id) != (partition, match.match_id):
                found[match.match_id] = (
                    f"it is a second copy of match {counted} in {place}, which counts once; "
                    f"xt remove --match {match.match_id} --league {partition.league} takes the copy out"
                )
    return found
