"""Taking saved replies, old pages and soccerdata's cache into `raw/`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec
import zstandard

from xt_resources.competitions import Partition, running_season, split_season
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection
from xt_resources.sources.incoming import Incoming, json_bytes
from xt_resources.sources.kinds import Causes, what_it_is
from xt_resources.sources.removed import leave_out, left_out, let_in
from xt_resources.sources.understat import replies
from xt_resources.sources.understat.leagues import league_in_names, league_of_teams
from xt_resources.sources.understat.replies import League, Match, decode
from xt_resources.sources.understat.store import BUNDLE, Store
from xt_resources.storage.raw import Raw

SUFFIXES = (".json", ".html", ".htm", ".txt")


class Copy(NamedTuple):
    """A reply, packed because a match may have to wait for its league's file to be found."""

    label: str
    packed: bytes
    fullness: tuple[int, ...]
    league: str | None  # As far as the file and its folders tell.
    season: str | None

    @property
    def reply(self) -> bytes:
        return zstandard.decompress(self.packed)


@dataclass
class Found:
    named: Selection
    leagues: dict[Partition, Copy] = field(default_factory=dict)
    matches: dict[int, Copy] = field(default_factory=dict)

    def add_league(self, file: Incoming, reply: bytes) -> None:
        fixtures = (league := decode(reply, League)).dates
        if not fixtures:
            raise XtError("it lists no matches")
        teams = {team.title for fixture in fixtures for team in (fixture.h, fixture.a)}
        name = league_of_teams(teams) or self._league_named(file)
        if name is None:
            raise XtError("it does not say which league it is of; import it with --league")
        season = running_season(min(fixture.kickoff for fixture in fixtures).date())
        copy = Copy(file.label, zstandard.compress(reply, 1), league.fullness, name, season)
        partition = Partition(name, season)
        if (other := self.leagues.get(partition)) and _ids(other).isdisjoint(_ids(copy)):
            raise XtError(f"it shares no match with {other.label}, so both cannot be {partition}")
        self.leagues[partition] = _fuller(self.leagues.get(partition), copy)

    def add_match(self, file: Incoming, reply: bytes) -> None:
        match = decode(reply, Match)
        info, shot = match.match_info, match.any_shot
        # A date or a round in the name is not the id.
        numbers = re.findall(r"\d{1,15}", re.sub(r"\(\d+\)", "", file.name))
        in_name = numbers if len(numbers) == 1 else None
        match_id = (info and info.id) or (shot and shot.match_id) or (in_name and int(in_name[0]))
        if not match_id:
            raise XtError("it does not say which match it is; name it after Understat's id, as in 14717.json")
        year = (info and info.season) or (shot and shot.season)
        season = split_season(year) if year and 2000 < year < 2100 else next(iter(self.named.seasons), None)
        league = league_in_names([info.league] if info else []) or self._league_named(file)
        copy = Copy(file.label, zstandard.compress(reply, 1), match.fullness, league, season)
        self.matches[match_id] = _fuller(self.matches.get(match_id), copy)

    def _league_named(self, file: Incoming) -> str | None:
        return league_in_names([file.name, *self.named.leagues, *file.folders[:3]])


def _ids(league: Copy) -> set[int]:
    return {fixture.id for fixture in decode(league.reply, League).dates}


def _fuller(first: Copy | None, second: Copy) -> Copy:
    return first if first and first.fullness >= second.fullness else second


def _bundle(file: Incoming) -> dict[int, msgspec.Raw]:
    """A file of many matches from a home's `raw/` or `removed/`. Empty if it is not one."""
    try:
        return msgspec.json.decode(json_bytes(file.read(replies.MAX_BYTES)), type=dict[int, msgspec.Raw])
    except msgspec.DecodeError:
        return {}


def _look_through(
    files: Iterable[Incoming], named: Selection, report: ImportReport, progress: Progress
) -> Found:
    found, others = Found(named), Causes()
    for done, file in enumerate(files):
        progress(done, done + 1)
        try:
            if BUNDLE.fullmatch(file.name) and (bundle := _bundle(file)):
                for match_id, held in bundle.items():
                    found.add_match(replace(file, name=f"{match_id}.json"), bytes(held))
                continue
            is_readable = file.name.lower().endswith(SUFFIXES) or "." not in file.name
            reply = replies.plain(file.read(replies.MAX_BYTES)) if is_readable else None
            if reply is None:
                cause = what_it_is(file.head(), "understat", "an Understat league or match")
                others.add(file.label, f"passed over, as {cause}")
            else:
                (found.add_league if replies.is_league(reply) else found.add_match)(file, reply)
        except XtError as error:
            report.problems.append(f"{file.label}: {error}.")
    (report.notices if found.leagues or found.matches else report.problems).extend(others)
    return found


def _place(raw: Raw, found: Found, report: ImportReport) -> dict[Partition, dict[int, Copy]]:
    """A match belongs where a fixture list has it, and otherwise where its own file suggests."""
    listed: dict[int, Partition] = {}
    for partition in raw.partitions():
        if league := Store(raw, partition).whole_league():
            listed |= {fixture.id: partition for fixture in league.dates}
    for partition, copy in list(found.leagues.items()):
        ids = _ids(copy)
        if others := sorted({listed[each] for each in ids & listed.keys()} - {partition}):
            report.problems.append(
                f"{copy.label}: its matches are held as {others[0]}, so it was not taken as {partition}. "
                "If that is wrong, first take it out with xt remove."
            )
            del found.leagues[partition]
        else:
            listed |= dict.fromkeys(ids, partition)
    placed: dict[Partition, dict[int, Copy]] = defaultdict(dict)
    strays = []
    for match_id, copy in found.matches.items():
        if match_id in listed:
            placed[listed[match_id]][match_id] = copy
        elif copy.league and copy.season:
            placed[Partition(copy.league, copy.season)][match_id] = copy
        else:
            strays.append(copy.label)
    if strays:
        more = f" and {len(strays) - 1} more" if strays[1:] else ""
        report.problems.append(
            f"{strays[0]}{more}: no fixture list here has the match. "
            "Import its league's file too, or name its --league and --season."
        )
    return placed


def _keep(store: Store, league: Copy | None, matches: dict[int, Copy], report: ImportReport) -> None:
    held_league, held = store.league(), store.matches()
    before = held_league.results if held_league else {}
    offered = decode(league.reply, League).results if league else {}
    changed = set()
    try:
        if league and store.offer_league(league.reply):
            changed = {match_id for match_id, result in offered.items() if before.get(match_id) != result}
    except XtError as error:
        report.problems.append(f"{league.label if league else store.partition}: {error}.")
        return
    if league and not offered:
        report.notices.append(f"{store.partition} has fixtures, but no results yet.")
    better = {}
    for match_id, copy in matches.items():
        reply = copy.reply
        if match_id not in held:
            better[match_id] = reply
        elif reply != bytes(held[match_id]):
            old = decode(held[match_id], Match)
            if copy.fullness >= old.fullness and decode(reply, Match) != old:
                better[match_id] = reply
    store.add_matches(better)
    returning = left_out(store.raw, store.partition) & {*offered, *matches}
    let_in(store.raw, store.partition, returning)
    changed |= {*better, *returning}
    added = changed - before.keys() - held.keys()
    report.added += len(added)
    report.updated += len(changed - added)
    report.unchanged += len((offered.keys() | matches.keys()) - changed)


def _hold_once(raw: Raw, partition: Partition, report: ImportReport) -> None:
    """A match that came without a fixture list may have been filed under another league."""
    store = Store(raw, partition)
    others = [
        Store(raw, each) for each in raw.partitions() if each.season == partition.season and each != partition
    ]
    league, held = store.league(), store.matches()
    own = {*held, *(fixture.id for fixture in (league.dates if league else ()))}
    for other in others:
        listed = other.league()
        replies = other.matches()
        if strays := (own & replies.keys()) - {fixture.id for fixture in (listed.dates if listed else ())}:
            store.add_matches({each: bytes(replies[each]) for each in strays - held.keys()})
            if listed or replies.keys() - strays or other.damage or left_out(raw, other.partition):
                leave_out(raw, other.partition, strays)
            else:
                for name in raw.names(other.partition):
                    raw.delete(other.partition, name)
            report.notices.append(f"Moved {len(strays)} from {other.partition} to {partition}.")


def take(
    raw: Raw, files: Iterable[Incoming], named: Selection, report: ImportReport, progress: Progress
) -> None:
    found = _look_through(files, named, report, progress)
    placed = _place(raw, found, report)
    partitions = sorted({*found.leagues, *placed})
    wanted = [partition for partition in partitions if partition in named]
    for partition in wanted:
        _keep(Store(raw, partition), found.leagues.get(partition), placed[partition], report)
        _hold_once(raw, partition, report)
    if others := [str(partition) for partition in partitions if partition not in wanted]:
        which = ", ".join(others[:3]) + (f" and {len(others) - 3} more" if others[3:] else "")
        where = report.notices if wanted else report.problems
        where.append(f"Left out the files of {which}, as --league or --season names another.")
