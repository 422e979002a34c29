"""Finding the matches in saved replies, old pages and soccerdata's cache."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
import zstandard

from xt_resources.competitions import Partition, running_season, split_season
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import EVENTS, Copy, Offer, StatedCompetition
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.kinds import what_it_is
from xt_resources.sources.removed import left_out, let_in
from xt_resources.sources.tabular.dates import day_comes_first
from xt_resources.sources.tabular.matches import PackedMatches, own_sheets, tried_first
from xt_resources.sources.tabular.sheets import Spreadsheet, sheets
from xt_resources.sources.understat import replies, tables
from xt_resources.sources.understat.leagues import league_in_names, league_of_teams
from xt_resources.sources.understat.replies import LeagueReply, MatchReply, decode
from xt_resources.sources.understat.shelf import facts_of
from xt_resources.sources.understat.store import BUNDLE, UnderstatStore
from xt_resources.storage.raw import Raw

SUFFIXES = (".json", ".html", ".htm", ".txt")
_UNLISTED = (
    "no fixture list here has the match. Import its league's file too, or name its --league and --season"
)


class _Found(NamedTuple):
    """A match's reply, packed because it has to wait until its league's file may have been found."""

    label: str
    match_id: int
    packed: bytes
    league: str | None  # As far as the file and its folders tell.
    season: str | None

    def read(self, partition: Partition) -> Copy:
        return Copy(
            facts_of(HeldMatch(self.match_id), partition), {EVENTS: zstandard.decompress(self.packed)}
        )


def _bundle(file: Incoming) -> dict[int, msgspec.Raw]:
    """Read a file of many matches from a home's `raw/` or `removed/`. Gives nothing if it is not one."""
    try:
        return msgspec.json.decode(json_bytes(file.read(replies.MAX_BYTES)), type=dict[int, msgspec.Raw])
    except msgspec.DecodeError:
        return {}


class UnderstatOffers:
    """A match belongs where a fixture list has it, and otherwise where its own file suggests."""

    def __init__(self, raw: Raw, intake: Intake) -> None:
        self.raw, self.intake, self.named = raw, intake, intake.named
        self.found: list[_Found] = []
        self.listed: dict[int, Partition] = {}
        self.new_lists: set[Partition] = set()
        for partition in raw.partitions():
            if league := UnderstatStore(raw, partition).whole_league():
                self.listed |= {fixture.id: partition for fixture in league.dates}

    def _league_named(self, file: Incoming) -> str | None:
        return league_in_names([file.name, *self.named.leagues, *file.folders[:3]])

    def add_league(self, file: Incoming, reply: bytes) -> None:
        """Store a fixture list. Each result on it counts as a match, whether or not its shots are held."""
        fixtures = (league := decode(reply, LeagueReply)).dates
        if not fixtures:
            raise XtError("it lists no matches")
        name = league_of_teams({team.title for each in fixtures for team in (each.h, each.a)})
        if (name := name or self._league_named(file)) is None:
            raise XtError("it does not say which league it is of; import it with --league")
        partition = Partition(name, running_season(min(fixture.kickoff for fixture in fixtures).date()))
        if others := sorted({self.listed.get(each.id, partition) for each in fixtures} - {partition}):
            raise XtError(
                f"its matches are held as {others[0]}, so it was not taken as {partition}. "
                "If that is wrong, first take it out with xt remove"
            )
        if partition in self.named:
            self._store_league(UnderstatStore(self.raw, partition), league, reply)
        else:
            self.intake.passed_over.add(
                file.label, f"left out, as it is of {partition}, and an option names another"
            )
        self.listed |= {fixture.id: partition for fixture in fixtures}

    def _store_league(self, store: UnderstatStore, league: LeagueReply, reply: bytes) -> None:
        held, shots = store.league(), store.matches()
        before, is_taken = held.results if held else {}, store.offer_league(reply)
        returning = left_out(self.raw, store.partition) & league.results.keys()
        let_in(self.raw, store.partition, returning)
        for match_id, result in league.results.items():
            is_changed = match_id in returning or (is_taken and before.get(match_id) != result)
            is_new = match_id not in before and match_id not in shots
            self.intake.count(match_id, "unchanged" if not is_changed else "added" if is_new else "updated")
        if not league.results:
            self.intake.remarks.append(f"{store.partition} has fixtures, but no results yet.")
        self.intake.has_lists = True
        self.new_lists.add(store.partition)

    def add_match(self, file: Incoming, reply: bytes, league: str | None = None) -> None:
        match = decode(reply, MatchReply)
        info, shot = match.match_info, match.any_shot
        # A date or a round in the name is not the id.
        numbers = re.findall(r"\d{1,15}", re.sub(r"\(\d+\)", "", file.name))
        in_name = numbers if len(numbers) == 1 else None
        match_id = (info and info.id) or (shot and shot.match_id) or (in_name and int(in_name[0]))
        if not match_id:
            raise XtError("it does not say which match it is; name it after Understat's id, as in 14717.json")
        year = (info and info.season) or (shot and shot.season)
        season = split_season(year) if year and 2000 < year < 2100 else next(iter(self.named.seasons), None)
        league = league or league_in_names([info.league] if info else []) or self._league_named(file)
        self.found.append(_Found(file.label, match_id, zstandard.compress(reply, 1), league, season))

    def add_table(self, file: Incoming, sheet: Spreadsheet) -> None:
        """Find the matches in a table of shots. A league is known by its column, its clubs or the file's name."""
        tables.check_header(sheet.header)
        matches = list(PackedMatches(tried_first(sheet.batches, tables.read_shots), tables.match_of))
        day_first = day_comes_first(filter(None, (rows.first("date") for rows in matches)))
        opponents = tables.opponents(matches)
        for rows in matches:
            with self.intake.reading(label := f"{sheet.label} (match {tables.match_of(rows)[0][:40]})"):
                league = (
                    league_in_names([rows.first("league") or ""])
                    or league_of_teams(opponents[tables.home_team(rows)])
                    or self._league_named(file)
                    or league_in_names(re.split(r"[_\W]", file.name))
                )
                self.add_match(replace(file, label=label), tables.as_reply(rows, day_first), league)

    def take(self, file: Incoming) -> None:
        if found := sheets(file):
            for sheet in own_sheets(found, "understat", self.intake.notices, self.intake.problems):
                self.add_table(file, sheet)
            return
        if BUNDLE.fullmatch(file.name) and (bundle := _bundle(file)):
            for match_id, held in bundle.items():
                self.add_match(replace(file, name=f"{match_id}.json"), bytes(held))
            return
        is_readable = file.name.lower().endswith(SUFFIXES) or "." not in file.name
        reply = replies.plain(file.read(replies.MAX_BYTES)) if is_readable else None
        if reply is None:
            self.intake.pass_over(
                file.label, what_it_is(file.head(), "understat", "an Understat league or match")
            )
        else:
            (self.add_league if replies.is_league(reply) else self.add_match)(file, reply)

    def _newly_listed(self) -> Iterator[Offer]:
        """Offer again the matches that came without a fixture list, and were filed under another league."""
        seasons = {partition.season for partition in self.new_lists}
        for partition in (each for each in self.raw.partitions() if each.season in seasons):
            for match_id, reply in UnderstatStore(self.raw, partition).matches().items():
                if (place := self.listed.get(match_id, partition)) != partition and place in self.new_lists:
                    copy = Copy(facts_of(HeldMatch(match_id), place), {EVENTS: bytes(reply)})
                    yield Offer.of(f"Match {match_id}", copy, (partition, match_id))

    def __iter__(self) -> Iterator[Offer]:
        for file in self.intake.files():
            with self.intake.reading(file.label):
                self.take(file)
        yield from self._newly_listed()
        placed: dict[Partition, list[_Found]] = defaultdict(list)
        for each in self.found:
            if each.match_id in self.listed or (each.league and each.season):
                placed[
                    self.listed.get(each.match_id) or Partition(each.league or "", each.season or "")
                ].append(each)
            else:
                self.intake.problems.add(each.label, _UNLISTED)
        for partition, found in sorted(placed.items()):
            for each in found:
                yield Offer(each.label, StatedCompetition.listed_in(partition), partial(each.read, partition))
            self.intake.commit()
