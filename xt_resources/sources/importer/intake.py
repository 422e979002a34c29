"""One import's files, and all that is to be said about them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.kinds import Causes
from xt_resources.storage.home import Home

Outcome = Literal["unchanged", "updated", "added"]
_BY_WEIGHT = ("unchanged", "updated", "added")


@dataclass
class Intake:
    home: Home
    paths: Sequence[Path] = ()
    named: Selection = field(default_factory=Selection)
    progress: Progress = lambda done, total: None
    is_kept: bool = True  # False when the matches are only being read, so that where they go does not matter.
    remarks: list[str] = field(default_factory=list)  # Whole sentences, about no one file.
    notices: Causes = field(default_factory=lambda: Causes(is_brief=True))
    problems: Causes = field(default_factory=Causes)
    # Files that are not the source's, or are not wanted. They are a problem only if nothing else is found.
    passed_over: Causes = field(default_factory=Causes)
    unopened: list[str] = field(default_factory=list)
    has_lists: bool = False  # Something other than a match was taken, such as a list of matches or of names.
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    # What a provider wants done once every offer is settled.
    at_end: ExitStack = field(default_factory=ExitStack)
    # Writes what is waiting to be written. A provider calls it after a large file, to free the memory.
    commit: Callable[[], None] = lambda: None

    def files(self) -> Iterator[Incoming]:
        """Give every file that the user brought, and show progress through them."""
        # Counting what is in an archive would mean reading it twice, so the total may grow.
        total = sum(sum(1 for _ in path.rglob("*.*")) if path.is_dir() else 1 for path in self.paths)
        for done, file in enumerate(walk(self.paths, self.unopened), 1):
            yield file
            self.progress(done, max(done, total))

    @contextmanager
    def reading(self, label: str) -> Iterator[None]:
        """Report an error as the cause that this file was not taken, and go on with the next."""
        try:
            yield
        except XtError as error:
            self.problems.add(label, error)

    def pass_over(self, label: str, cause: str) -> None:
        self.passed_over.add(label, f"passed over, as {cause}")

    def count(self, match_id: int, outcome: Outcome) -> None:
        """Count a match once, however many copies of it come, by the most that happened to it."""
        self.outcomes[match_id] = max(outcome, self.outcomes.get(match_id, outcome), key=_BY_WEIGHT.index)

    def report(self) -> ImportReport:
        counts = Counter(self.outcomes.values())
        notices, problems = [*self.remarks, *self.notices], [*self.unopened, *self.problems]
        (notices if counts or self.has_lists else problems).extend(self.passed_over)
        return ImportReport(counts["added"], counts["updated"], counts["unchanged"], notices, problems)
