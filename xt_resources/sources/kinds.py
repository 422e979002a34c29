"""Saying truly what a file is, when a source cannot take it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import PurePath

# This much of a file's beginning is enough to tell.
HEAD_BYTES = 20_000
# Above this many files with one cause, they share a line.
_MOST_LINES = 10
# And above this many, the line counts them by folder.
_MOST_NAMES = 100

# A reply that was saved from a browser may be wrapped in a call, as JSONP is.
CALL = re.compile(rb"\s*(?:/\*\*/\s*)?[\w$.]{1,200}\(\s*(?=\{)")

_BY_FIRST_BYTES = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "it is a spreadsheet or another document, or a zip without its .zip",
    (
        b"\x1f\x8b",
        b"\x28\xb5\x2f\xfd",
        b"\xfd7zXZ",
    ): "it is compressed, but its name lacks the .gz, .zst or .xz",
    (b"7z\xbc\xaf", b"Rar!"): "it is a kind of archive that xt does not open; unpack it first",
    (b"bplist", b"From: <Saved by"): "it is a web archive; save the page as 'HTML only' or 'Page Source'",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "it is a Python pickle, which can run code and so is never opened; save the table as CSV or Parquet"
    ),
    (b"PAR1",): "it is a Parquet file, but not a table of events that this source reads",
    (b"ARROW1",): "it is an Arrow (Feather) file; save the table as CSV or Parquet",
    (b"%PDF",): "it is a PDF document",
    (b"{\\rtf",): "it is rich text (RTF); save it as plain text",
    (b"version https://git-lfs",): "it is a Git LFS pointer, not the file itself; run git lfs pull",
}
_BY_KEYS = {
    "whoscored": ("WhoScored's", rb"matchCentreData|playerIdNameDictionary"),
    "statsbomb": ("StatsBomb's", rb'"(play_pattern|competition_name|player_nickname|event_uuid)"'),
    "wyscout": ("Wyscout's", rb'"(matchPeriod|teamsData|wyId)"'),
    "opta": ("Opta's", rb'<(Games|SoccerFeed|matchInfo)[\s>]|"(matchInfo|contestantId)"'),
    "sportec": ("Sportec's", rb"<PutDataRequest[\s>]"),
    "impect": (
        "Impect's",
        rb'"(gameTimeInSec|squadHome|squadAway|homeSquadId|commonname|dataVersion|fifaName)"|"type"\s{0,9}:\s{0,9}"(CLUB|NATIONAL_TEAM)"',
    ),
    "understat": ("Understat's", rb'"(isResult|h_team|roster_in|xpts)"|\b(datesData|shotsData)\b'),
}
_FEEDS = ("opta", "sportec", "impect")


def packed_kind(content: bytes) -> str | None:
    """The cause for a kind of file that is not plain text, and shows it in its first bytes."""
    return next((cause for starts, cause in _BY_FIRST_BYTES.items() if content.startswith(starts)), None)


def plain_head(content: bytes) -> bytes:
    """The beginning, in which ASCII can be searched for whatever the encoding."""
    return content[:HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _by_keys(text: bytes) -> str | None:
    is_structured = text.startswith((b"{", b"[", b"<")) or CALL.match(text)
    return next(
        (name for name, (_, keys) in _BY_KEYS.items() if is_structured and re.search(keys, text)), None
    )


def owner(content: bytes) -> str | None:
    """The source whose JSON, XML or page begins like this."""
    return _by_keys(plain_head(content))


def owner_of_page(head: bytes, whole: Callable[[], bytes]) -> str | None:
    """A page, or a match whose keys were sorted, shows whose it is only further down."""
    start = plain_head(head)[:1]
    return _by_keys(start + whole().replace(b"\0", b"")) if start in (b"{", b"[", b"<") else None


def what_it_is(content: bytes, source: str, wanted: str) -> str:
    """A cause, to put after the file's name. `wanted` is what the source takes, such as "a WhoScored match"."""
    if cause := packed_kind(content):
        return cause
    head = plain_head(content)
    if not head:
        return "it is empty" if b"\0" not in content[:HEAD_BYTES] else "it is not a text file"
    if re.search(rb"[\x01-\x08\x0e-\x1a]", head[:200]) and not head.startswith((b"{", b"[", b"<")):
        return "it is not a text file"
    if (name := owner(content)) and name != source:
        return f"it is {_BY_KEYS[name][0]} data, not {wanted}; import it with --source {name}"
    if name in _FEEDS:
        return f"it is another of {_BY_KEYS[name][0]} feeds, not {wanted}"
    if head.startswith(b"<") and not re.search(
        rb"(?i)<(!doctype html|html|head|body|script|div|p|table)[\s>]", head
    ):
        return f"it is XML, not {wanted}"
    if head.startswith(b"<"):
        return f"it is a web page, not {wanted}"
    if re.match(rb"[\[\s]{0,200}\{\s{0,200}'", head):
        return "it was printed by Python and is not JSON; save it with json.dump"
    if re.match(rb'\[\s{0,200}[\[\]{"\d]|\{\s{0,200}["}]', head):
        return f"it is JSON, but not {wanted}"
    if re.match(rb"[^\n]{0,200}[,;\t][^\n]{1,200}[,;\t]", head[:500]):
        return f"it is a spreadsheet (CSV) or other text, not {wanted}"
    return f"it is some other text, not {wanted}"


def _a_few(labels: list[str]) -> str:
    return f"{', '.join(labels[:3])} and {len(labels) - 3} more like them"


def _by_folder(labels: list[str]) -> str:
    folders = defaultdict(list)
    for label in labels:
        name = PurePath(label).name
        folders[label.removesuffix(name)].append(name)
    if len(folders) > _MOST_NAMES:
        return _a_few(labels)
    is_many = len(labels) > _MOST_NAMES
    return "; ".join(
        folder + (_a_few(names) if is_many and len(names) > _MOST_LINES else ", ".join(names))
        for folder, names in folders.items()
    )


class Causes:
    """Files by what is to be said of them, so that a thousand with one cause take one line."""

    def __init__(self, *, is_brief: bool = False) -> None:
        """`is_brief` is for files that were taken, so that nobody needs all their names."""
        self._is_brief = is_brief
        self._labels: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, label: str, cause: object) -> None:
        self._labels[str(cause)][label] = None

    def __iter__(self) -> Iterator[str]:
        for cause, found in self._labels.items():
            labels = list(found)
            if len(labels) > _MOST_LINES:
                labels = [_a_few(labels) if self._is_brief else _by_folder(labels)]
            yield from (f"{label}: {cause}." for label in labels)
