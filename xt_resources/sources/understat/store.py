"""Understat's part of `raw/`.

A league-season has `league.json`, and `matches-0001.json` and so on, each an object of replies by match id.
Those are only ever added, and a later one's copy of a match stands.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from xt_resources.competitions import Partition
from xt_resources.sources.understat.replies import League, decode
from xt_resources.storage.raw import DamagedRaw, Raw

LEAGUE_FILE = "league.json"
_BUNDLE = re.compile(r"matches-(\d+)\.json")


@dataclass
class Store:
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
        found = filter(None, map(_BUNDLE.fullmatch, self.raw.names(self.partition)))
        return dict(sorted((int(name[1]), name[0]) for name in found))

    def league(self) -> League | None:
        content = self.raw.holds(self.partition, LEAGUE_FILE) and self._read(LEAGUE_FILE)
        return decode(content, League) if content else None

    def matches(self) -> dict[int, msgspec.Raw]:
        held: dict[int, msgspec.Raw] = {}
        for name in self._bundles().values():
            held |= msgspec.json.decode(self._read(name) or b"{}", type=dict[int, msgspec.Raw])
        return held

    def offer_league(self, reply: bytes) -> bool:
        """Store it, unless the copy held says the same or more."""
        held, offered = self.league(), decode(reply, League)
        if held and (held == offered or held.fullness > offered.fullness):
            return False
        return self.raw.write(self.partition, LEAGUE_FILE, reply)

    def add_matches(self, replies: Mapping[int, bytes]) -> None:
        if replies:
            bundle = msgspec.json.encode({key: msgspec.Raw(replies[key]) for key in sorted(replies)})
            self.raw.write(self.partition, f"matches-{max(self._bundles(), default=0) + 1:04}.json", bundle)
