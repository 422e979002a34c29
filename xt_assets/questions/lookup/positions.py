"""Roles as people type them."""

import re
from typing import NamedTuple

from xt_resources.errors import unknown
from xt_resources.text import slug

# The words that take in more than one role.
_GROUPS = {
    "defender": ("centre-back", "full-back", "wing-back"),
    "midfielder": ("holding midfielder", "central midfielder"),
    "attacking midfielder or winger": ("attacking midfielder", "winger"),
}
_SIDED = ("full-back", "wing-back", "winger")
_LETTERS = {
    "goalkeeper": "GK",
    "centre-back": "CB",
    "full-back": "FB",
    "wing-back": "WB",
    "holding midfielder": "DM",
    "central midfielder": "CM",
    "attacking midfielder": "AM",
    "winger": "W",
    "centre-forward": "CF",
}
# Each role or group, and the other words for it.
_WORDS = {
    "goalkeeper": "gk keeper goalie",
    "defender": "df def defence defense",
    "centre-back": "cb dc centreback centrehalf centraldefender",
    "full-back": "fb back",
    "wing-back": "wb",
    "midfielder": "mf md mid midfield",
    "holding midfielder": "dm cdm dmc holding holdingmid holdingmidfield defensivemid defensivemidfield "
    "defensivemidfielder pivot 6",
    "central midfielder": "cm mc centralmid centralmidfield centremid centremidfield centremidfielder 8",
    "attacking midfielder or winger": "",
    "attacking midfielder": "am cam amc attackingmid attackingmidfield playmaker 10",
    "winger": "w wing wide wideplayer wideforward widemidfielder",
    "centre-forward": "fw fwd st cf forward striker attacker 9",
}
_MEANS = {word: name for name, words in _WORDS.items() for word in (re.sub(r"\W", "", name), *words.split())}
_SHORT = {"lb": "leftback", "rb": "rightback", "lwb": "leftwingback", "rwb": "rightwingback"} | {
    f"{side[0]}{letter}": f"{side}winger" for side in ("left", "right") for letter in "wm"
}


class Position(NamedTuple):
    name: str
    side: str | None

    def __str__(self) -> str:
        return f"{self.side or ''} {self.name}".strip()

    @property
    def short(self) -> str:
        """As in a table: `CB`, or `LW` for a left winger."""
        letters = _LETTERS.get(self.name, self.name)
        return self.side[0].upper() + letters.removeprefix("F") if self.side else letters

    @property
    def roles(self) -> tuple[str, ...]:
        return _GROUPS.get(self.name, (self.name,))

    @property
    def sought(self) -> list[str]:
        """A player is found in this position if any of these is among their `roles_played`."""
        return [str(Position(role, self.side)) for role in self.roles]


def find_position(typed: str) -> Position:
    word = slug(typed).replace("-", "").replace("center", "centre").removesuffix("s")
    word = _SHORT.get(word, word)
    side = next((side for side in ("left", "right") if word.startswith(side)), None)
    name = _MEANS.get(word.removeprefix(side or ""))
    if name is None or (side and name not in _SIDED):
        raise unknown("position", typed, _WORDS)
    return Position(name, side)


def every_position() -> list[Position]:
    """From the goal forwards, each group before its roles."""
    return [Position(name, side) for name in _WORDS for side in (None, *("left", "right") * (name in _SIDED))]
