"""Understat's part of `raw/`.

A league-season has `league.json`, and `matches-0001.json` and so on, each an object of replies by match id.
Those are only ever added, and a later one's copy of a match stands.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.removed import left_out
from xt_resources.sources.understat.replies import LeagueReply, MatchReply, decode
from xt_resources.storage.raw import DamagedRaw, Raw

LEAGUE_FILE = "league.json"
BUNDLE = re.compile(r"matches-(\d+)\.json")


@dataclass
class UnderstatStore:
    raw: Raw
    partition: Partition
    damage: list[str] = field(default_factory=list)  # A damaged file reads as absent, so it can be replaced.

    def _read(self, name: str) -> bytes | None:
        try:
            return self.raw.read(self.partition, name)
        except DamagedRaw as error:
            self.damage.append(str(error))
            return None

    def _bundles(self) -> dict[int, str]:
        found = filter(None, map(BUNDLE.fullmatch, self.raw.names(self.partition)))
        return dict(sorted((int(name[1]), name[0]) for name in found))

    def whole_league(self) -> LeagueReply | None:
        content = self.raw.holds(self.partition, LEAGUE_FILE) and self._read(LEAGUE_FILE)
        return decode(content, LeagueReply) if content else None

    def league(self) -> LeagueReply | None:
        """Without removed matches, so that they are neither read nor fetched."""
        if (league := self.whole_league()) and (removed := left_out(self.raw, self.partition)):
            league.dates = [fixture for fixture in league.dates if fixture.id not in removed]
        return league

    def every_match(self) -> dict[int, msgspec.Raw]:
        held: dict[int, msgspec.Raw] = {}
        for name in self._bundles().values():
            held |= msgspec.json.decode(self._read(name) or b"{}", type=dict[int, msgspec.Raw])
        return held

    def matches(self) -> dict[int, msgspec.Raw]:
        """Without removed matches."""
        removed = left_out(self.raw, self.partition)
        return {match_id: reply for match_id, reply in self.every_match().items() if match_id not in removed}

    def held(self) -> list[HeldMatch]:
        """Those with a result, shots or both."""
        league, replies = self.league() or LeagueReply([]), self.matches()
        found = {
            each.id: HeldMatch(each.id, each.kickoff, each.h.id, each.a.id, each.h.title, each.a.title)
            for each in league.dates
            if each.is_result or each.id in replies
        }
        for match_id in replies.keys() - found.keys():
            shot = decode(replies[match_id], MatchReply).any_shot
            found[match_id] = (
                HeldMatch(match_id, shot.date, None, None, shot.h_team, shot.a_team)
                if shot
                else HeldMatch(match_id)
            )
        return [found[match_id] for match_id in sorted(found)]

    def offer_league(self, reply: bytes) -> bool:
        """Store it, unless the copy held says the same or more."""
        held, offered = self.whole_league(), decode(reply, LeagueReply)
        if held and {each.id for each in held.dates}.isdisjoint(each.id for each in offered.dates):
            raise XtError(
                f"it shares no match with the fixture list held for {self.partition}. "
                "Check its league, or first take that league-season out with xt remove"
            )
        if held and (held == offered or held.fullness > offered.fullness):
            return False
        return self.raw.write(self.partition, LEAGUE_FILE, reply)

    def add_matches(self, replies: Mapping[int, bytes]) -> None:
        if replies:
            bundle = msgspec.json.encode({key: msgspec.Raw(replies[key]) for key in sorted(replies)})
            self.raw.write(self.partition, f"matches-{max(self._bundles(), default=0) + 1:04}.json", bundle)
