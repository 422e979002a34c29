"""One name for each stage, whatever a provider or a user calls it."""

import re
from typing import NamedTuple

from xt_resources.text import slug

REGULAR_SEASON, GROUP_STAGE, LEAGUE_PHASE = "Regular season", "Group stage", "League phase"
PLAY_OFFS, THIRD_PLACE, FINAL = "Play-offs", "Third-place match", "Final"
MOST_ROUNDS = 200
LONGEST_NAME = 60

_BY_SIZE = {8: "Quarter-finals", 4: "Semi-finals", 2: FINAL}
# The first pattern that fits decides.
_SPELLINGS = {
    r"(third|3rd)-(and-(fourth|4th)-)?place|bronze": THIRD_PLACE,
    r"semi|^sf$|^1-2-final": _BY_SIZE[4],
    r"quarter|^qf$|^1-4-final": _BY_SIZE[8],
    r"(round-of|last)-16|^r16$|^(8th|1-8)-final": "Round of 16",
    r"(round-of|last)-32|^r32$|^(16th|1-16)-final": "Round of 32",
    r"(round-of|last)-64|^r64$|^(32nd|1-32)-final": "Round of 64",
    r"(^|-)finals?$": FINAL,
    r"^(groups?|group-(stage|phase))$": GROUP_STAGE,
    r"^league-(phase|stage)$": LEAGUE_PHASE,
    r"^(regular(-season)?|league)$": REGULAR_SEASON,
    r"^play-?offs?$": PLAY_OFFS,
}
_KNOCKOUT = re.compile(r"final|round-of|third-place|play-?(off|in|out)|knock-?out|qualif|prelim|wild-?card")
_ROUND_NUMBER = re.compile(r"\D*(\d{1,3})(?:[.,]0+)?(?:st|nd|rd|th)?\b\D*", re.IGNORECASE)


class Stated(NamedTuple):
    stage: str | None
    round: int | None
    group: str | None


def knockout_name(teams: int) -> str:
    return _BY_SIZE.get(teams, f"Round of {teams}")


def is_knockout(stage: str | None) -> bool:
    return bool(_KNOCKOUT.search(slug(stage or "")))


def is_table_stage(stage: str | None) -> bool:
    """Tell whether a cup's stage is one in which teams play for points."""
    return stage in (LEAGUE_PHASE, REGULAR_SEASON) or "group" in slug(stage or "")


def _tidy(text: str | None) -> str | None:
    return " ".join((text or "").split())[:LONGEST_NAME] or None


def _known_stage(text: str | None) -> str | None:
    return next((name for pattern, name in _SPELLINGS.items() if re.search(pattern, slug(text or ""))), None)


def read_stated(stage: str | None, round_: str | None, group: str | None) -> Stated:
    """Read a provider's words. People also write a stage, or a group, where the round or the stage belongs."""
    stage, round_, group = _tidy(stage), _tidy(round_), _tidy(group)
    for text in (stage, round_):
        if named := re.fullmatch(r"group (\w{1,2})", text or "", re.IGNORECASE):
            stage, group = GROUP_STAGE, group or named[1]
    if is_knockout(round_):
        stage, round_ = round_, None
    digits = None if re.match(r"group \w+$", round_ or "", re.I) else _ROUND_NUMBER.fullmatch(round_ or "")
    number = int(digits[1]) if digits and 1 <= int(digits[1]) <= MOST_ROUNDS else None
    stage = _known_stage(stage) or stage
    group = re.sub(r"^(group|pool|gruppe|groupe|grupo) ", "", group or "", flags=re.IGNORECASE)
    group = group.upper() if len(group) == 1 else group
    return Stated(stage, number, None if is_knockout(stage) else group or None)
