"""Taking saved matches into `raw/`."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from xt_resources.competitions import Partition, fits_season
from xt_resources.errors import XtError
from xt_resources.sources.contract import ImportReport, Progress, Selection, known_leagues
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.whoscored.leagues import place
from xt_resources.sources.whoscored.pages import MAX_MATCH_BYTES, Match, find_match
from xt_resources.sources.whoscored.store import Store, is_better
from xt_resources.storage.home import Home

# Above this many files with one cause, they share a line.
_MOST_LINES = 10
# What a browser saves beside a page, and what soccerdata keeps beside its events.
_COMPANIONS = re.compile(
    r".*[_-](files|fichiers|dateien|archivos|arquivos|file|bestanden)/|(matches|seasons|previews)/whoscored/",
    re.I,
)


def id_from_name(file: Incoming) -> int | None:
    """`1640674.json`, `match_1640674 (1).json` or `1640674/data.json`. A year or a date is not an id."""
    stem = PurePosixPath(file.name).stem
    if re.fullmatch(r"[0-9]{1,12}", stem):
        return int(stem)
    for name in (stem, *file.folders[:1]):
        if len(numbers := set(re.findall(r"(?<![0-9])[0-9]{6,7}(?![0-9])", name))) == 1:
            return int(numbers.pop())
    return None


def _lines(labels_by_cause: dict[str, list[str]]) -> list[str]:
    lines = []
    for cause, labels in labels_by_cause.items():
        if len(labels) > _MOST_LINES:
            labels = [f"{', '.join(labels[:3])} and {len(labels) - 3} more like them"]
        lines += [f"{label}: {cause}." for label in labels]
    return lines


class _Import:
    def __init__(self, home: Home, named: Selection) -> None:
        self.settings, self.named, self.known = home.settings, named, known_leagues(home)
        self.store = Store(home.raw("whoscored"))
        self.outcomes: dict[int, str] = {}
        self.notices: dict[str, list[str]] = defaultdict(list)
        self.problems: dict[str, list[str]] = defaultdict(list)

    def take(self, file: Incoming) -> None:
        try:
            match = find_match(file.read(MAX_MATCH_BYTES))
        except XtError as error:
            if _COMPANIONS.match("/".join(file.folders[:2]) + "/") or file.name == "tiers.json":
                self.notices["passed over, as it is kept beside the matches and is not one"].append(
                    file.label
                )
            else:
                self.problems[str(error)].append(file.label)
            return
        try:
            self.keep(file, match)
        except XtError as error:
            empty = "" if match.events else "it has no event data, and "
            self.problems[f"{empty}{error}"].append(
                f"{file.label} ({match.day})" if match.day else file.label
            )

    def partition(self, file: Incoming, match_id: int, match: Match, held: Match | None) -> Partition:
        before = self.store.places.get(match_id)
        partition = place(match, file.folders, self.named, self.settings, self.known, before)
        day = match.day or (held.day if held else None)
        if not (fits_season(day, partition.season) if day else match.season in (None, partition.season)):
            raise XtError(f"its date is not in the season {partition.season}. Pass the right --season")
        if before and before != partition:
            if match_id in self.outcomes:
                self.notices[f"another copy put this match in {before}, where it stays"].append(file.label)
                return before
            self.notices[f"moved from {before} to {partition}"].append(file.label)
        return partition

    def keep(self, file: Incoming, match: Match) -> None:
        match_id = match.match_id or id_from_name(file)
        if not match_id:
            raise XtError(
                "its match id is unknown. Name the file after the id in the match's address: <id>.json"
            )
        held = self.store.copy(match_id)
        if held and held.team_ids and match.team_ids not in (None, held.team_ids) and held.day != match.day:
            raise XtError("another match is already held under its id. Check the file's name")
        partition = self.partition(file, match_id, match, held)
        outcome = "updated" if match_id in self.store.places else "added"
        # A tie may be the user's own correction. Within one import the first copy stands, so that it settles.
        if held is None or is_better(match, held, on_a_tie=match_id not in self.outcomes):
            self.store.write(match_id, partition, match)
            if not match.events:
                self.notices["it has no event data, so builds will list it as rejected"].append(file.label)
        else:
            outcome = "updated" if self.store.move(match_id, partition) else "unchanged"
            if match.events < held.events:
                self.notices["the fuller copy that is already held stays"].append(file.label)
        if self.outcomes.get(match_id, "unchanged") == "unchanged":
            self.outcomes[match_id] = outcome


def import_matches(home: Home, paths: Sequence[Path], named: Selection, progress: Progress) -> ImportReport:
    job = _Import(home, named)
    unopened: list[str] = []
    # Counting what is in an archive would mean reading it twice, so the total may grow.
    total = sum(sum(1 for _ in path.rglob("*.*")) if path.is_dir() else 1 for path in paths)
    for done, file in enumerate(walk(paths, unopened), 1):
        job.take(file)
        progress(done, max(done, total))
    counts = Counter(job.outcomes.values())
    return ImportReport(
        counts["added"],
        counts["updated"],
        counts["unchanged"],
        _lines(job.notices),
        unopened + _lines(job.problems),
    )
