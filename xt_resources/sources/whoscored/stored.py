"""A match as it is kept in `raw/`: its bare `matchCentreData`, named after its id."""

import re
from collections.abc import Iterable
from typing import Literal

import msgspec

from xt_resources.competitions import Partition
from xt_resources.ids import number_of
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Files, StatedCompetition
from xt_resources.sources.whoscored.pages import MatchCopy, stored_match
from xt_resources.storage.raw import Raw

# WhoScored's own ids are in this range, and those that we make are above it.
SITE_IDS = range(10**5, 10**12)


def file_name(match_id: int) -> str:
    return f"{match_id}.json"


def held_ids(raw: Raw, partition: Partition) -> set[int]:
    return {int(name[:-5]) for name in raw.names(partition) if re.fullmatch(r"\d{1,18}\.json", name)}


def whole_ids(copies: Iterable[tuple[int, bytes]]) -> set[int]:
    """The build's own reader is the judge, so that there is one rule for what is whole."""
    from xt_resources.sources.whoscored.read import read_matches

    reading = read_matches(copies)
    return set(reading.results["match_id"]) - set(reading.rejected_matches["match_id"])


def _spare_id(match: MatchCopy) -> int | None:
    """Make an id of the date and then the home team's id in six digits, as a team plays once a day.

    That is above any id of the site's, and below the 2^53 that JavaScript can count to.
    """
    teams, kickoff = match.facts.teams, match.facts.kickoff
    if teams and not kickoff and match.table_gaps is not None:  # A table may have neither an id nor a date.
        return number_of(f"{min(teams)}/{max(teams)}/{match.events}")
    if not (teams and kickoff):
        return None
    day = kickoff.year * 10_000 + kickoff.month * 100 + kickoff.day
    return max(day * 10**6, SITE_IDS.stop) + teams[0] % 10**6


def as_copy(
    match: MatchCopy,
    match_id: int | None = None,
    id_from: Literal["provider", "name", "folder"] = "name",
    competition: StatedCompetition = StatedCompetition(),  # noqa: B008
) -> Copy:
    facts = Facts(
        msgspec.structs.replace(match.facts, match_id=match_id or 0),
        competition,
        id_from,
        _spare_id(match),
        gaps=match.table_gaps or 0,
        revised=match.saved,
        events=match.events,
    )
    return Copy(facts, {EVENTS: match.data})


def describe(files: Files) -> Facts:
    return as_copy(stored_match(files[EVENTS])).facts
