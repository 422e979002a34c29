"""Where each period starts in a match's video. The home remembers it in `videos.toml`, which no build touches."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import Times, plain
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError, XtError
from xt_resources.files import replace_file
from xt_resources.storage.home import Home
from xt_resources.text import decode, slug

FILE = "videos.toml"
_HEADING = (
    "# Where each period starts in a match's video, as given to xt clips. You may edit it. Back it up.\n"
)
_TIME = re.compile(
    r"(-?)(?:(?:([0-9]{1,2}):(?=[0-5]?[0-9]:))?([0-9]{1,4}):(?=[0-5][0-9](?![0-9])))?([0-9]{1,5}(?:\.[0-9]+)?)"
)
# In seconds. A clock that is less far out than this still leaves each moment inside its clip.
_SLACK = 5


def read_time(typed: Any) -> float:
    """Read `1:40`, `1:02:05.5` or a number of seconds. A minus is for a kick-off that the video missed."""
    if not (found := _TIME.fullmatch(str(plain(typed)).strip())):
        raise UsageError(f"Unknown time {typed!r}. Write it as 1:40, as 1:02:05 or in seconds.")
    sign, hours, minutes, seconds = found.groups()
    return (-1 if sign else 1) * (3600 * int(hours or 0) + 60 * int(minutes or 0) + float(seconds))


def read_times(typed: Times) -> list[float]:
    several = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    return [read_time(time) for each in several for time in str(plain(each)).split(",")]


def as_time(seconds: float) -> str:
    """Write a time as a video player shows it, with any hundredths."""
    minutes, rest = divmod(round(abs(seconds), 2), 60)
    hours, minutes = divmod(int(minutes), 60)
    clock = (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{rest:05.2f}".rstrip("0").rstrip(".")
    return f"-{clock}" if seconds < 0 else clock


@dataclass(frozen=True)
class Footage:
    """What is known of a match's video. The first fields are those of `clip_periods.sql`."""

    match_id: int
    day: str
    teams: str
    periods: Sequence[Mapping[str, Any]]
    starts: Sequence[float] = ()
    videos: Sequence[Path] = ()  # One for the match, or one for each period.

    @property
    def name(self) -> str:
        return f"{self.teams} of {self.day}"

    def part_of(self, period: int) -> int:
        """Say which of the match's videos has a period, counting from 0."""
        return period - 1 if len(self.videos) > 1 else 0

    def check(self) -> None:
        played = self.periods[-1]["period"]
        if max(len(self.starts), len(self.videos)) > played:
            raise UsageError(
                f"{self.name} has {counted(played, 'period')}. Give no more starts or videos than that."
            )
        if len(self.videos) <= 1 and sorted(set(self.starts)) != list(self.starts):
            raise UsageError(
                "Each period must start later in the video than the one before. "
                "If each is in a file of its own, give a --video for each."
            )

    def doubts(self) -> list[str]:
        """Say what suggests that the clips will miss their moments."""
        doubts = []
        for own in self.periods:
            period = own["period"]
            if period <= len(self.starts) and own["first"] > _SLACK:
                doubts.append(
                    f"In {self.name}, the provider's clock reads {own['first']:.0f} s at the first action of period "
                    f"{period}. If its clips come late, give a start that much before the kick-off."
                )
            if period < len(self.starts) and len(self.videos) <= 1:
                room = self.starts[period] - self.starts[period - 1]
                if room + _SLACK < own["last"]:
                    doubts.append(
                        f"In {self.name}, period {period} lasts {as_time(round(own['last']))}, but the next starts "
                        f"only {as_time(room)} after it. Check the starts."
                    )
        return doubts


def _entries(home: Home) -> tuple[str, dict[str, Any]]:
    """Return the file's text and what it holds."""
    file = home.root / FILE
    try:
        text = file.read_text(encoding="utf-8-sig") if file.exists() else _HEADING
    except UnicodeDecodeError:
        text = decode(file.read_bytes())
    try:
        entries = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise XtError(f"{file} cannot be read: {error}. Correct it there.") from None
    for key, entry in entries.items():
        if not isinstance(entry, dict) or entry.keys() - {"teams", "day", "starts", "videos"}:
            raise XtError(
                f"In {file}, {key} must be a match's id in brackets, above teams, day, starts and videos."
            )
    return text, entries


def _key_of(footage: Footage, entries: Mapping[str, Any], namesakes: set[str]) -> str | None:
    """Find a match's entry. A match that is imported again may get another id, and its old id another match.

    `namesakes` are the ids of the matches of the same day between the same teams.
    """
    key = str(footage.match_id)
    same = [
        each
        for each, entry in entries.items()
        if str(entry.get("day")) == footage.day and slug(str(entry.get("teams"))) == slug(footage.teams)
    ]
    if key not in same and (moved := [each for each in same if each not in namesakes]):
        return moved[-1]
    if key not in entries:
        return None
    # A provider may since have corrected the day, or the name of a team.
    day, teams = (str(entries[key].get(name, getattr(footage, name))) for name in ("day", "teams"))
    shares_a_team = not set(teams.split(" v ")).isdisjoint(footage.teams.split(" v "))
    return key if slug(teams) == slug(footage.teams) or (day == footage.day and shares_a_team) else None


def remembered(home: Home, database: Database, match_ids: Iterable[int]) -> dict[int, Footage]:
    """Return what the home knows of each match's video, which may be nothing."""
    _, entries = _entries(home)
    known = {}
    for record in run(database, read("clip_periods"), match_ids=list(match_ids)).records():
        namesakes = set(record.pop("namesakes"))
        footage = Footage(**record)
        if (key := _key_of(footage, entries, namesakes)) is not None:
            videos = entries[key].get("videos", [])
            try:
                starts = read_times(entries[key].get("starts", []))
            except UsageError as error:
                raise XtError(f"In {home.root / FILE}, under [{key}]: {error}") from None
            files = [home.root / str(each) for each in (videos if isinstance(videos, list) else [videos])]
            footage = replace(footage, starts=starts, videos=files)
        known[footage.match_id] = footage
    return known


def remember(home: Home, footage: Footage) -> None:
    """Write a match's starts and videos, and leave the rest of the file as it is."""
    import tomlkit
    from filelock import FileLock

    with FileLock(home.root / ".videos.lock"):
        text, entries = _entries(home)
        document, key = tomlkit.parse(text), str(footage.match_id)
        if key in entries and _key_of(footage, {key: entries[key]}, set()) is None:
            # The id was another match's, which may come back.
            document[f"{key} {entries[key].get('day')}"] = document.pop(key)
        entry = document.setdefault(key, tomlkit.table())
        entry.update(teams=footage.teams, day=footage.day, starts=list(map(as_time, footage.starts)))
        if footage.videos:
            entry["videos"] = list(map(str, footage.videos))
        replace_file(home.root / FILE, tomlkit.dumps(document).encode())


def period_starts(known: Mapping[int, Footage]) -> dict[tuple[int, int], float]:
    """Return the starts by match and period, as `clip_rows` takes them."""
    return {
        (match_id, period): start
        for match_id, footage in known.items()
        for period, start in enumerate(footage.starts, 1)
    }
