"""A source that is nothing but a feed."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, ImportReport, Reading, Selection
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.kinds import Causes, owner, plain_head, what_it_is
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.feeds.feed import Feed
    from xt_resources.sources.feeds.store import FeedStore


class FeedSource(EventSource):
    def feed(self) -> "Feed":
        raise NotImplementedError

    def _store(self, home: Home) -> "FeedStore":
        from xt_resources.sources.feeds.store import FeedStore

        return FeedStore(home.raw(self.name), self.feed())

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.feeds.importing import FeedImport, is_conversion
        from xt_resources.sources.incoming import walk
        from xt_resources.sources.recognising import source_of

        report, others = ImportReport(), Causes()
        job = FeedImport(home, self._store(home), named)
        for file in walk(paths, report.problems):
            try:
                head = file.head()
                if is_conversion(file):
                    continue
                if b"<Positions" in plain_head(head):
                    others.add(file.label, "passed over, as it is tracking data, which xt does not use")
                elif owner(head) == self.name:
                    job.take(file)
                elif not owner(head) and (other := source_of(file)) and other.name != self.name:
                    cause = f"it is not {job.feed.wanted}; import it with --source {other.name}"
                    others.add(file.label, f"passed over, as {cause}")
                else:
                    others.add(file.label, f"passed over, as {what_it_is(head, self.name, job.feed.wanted)}")
            except XtError as error:
                job.problems.add(file.label, error)
        job.finish(report, progress)
        (report.notices if job.new or job.lists else report.problems).extend([*job.others, *others])
        return report

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        return self._store(home).checksums(partition)

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        return self._store(home).held(partition)

    def files_of(self, match_id: int) -> list[str]:
        from xt_resources.sources.feeds.store import files_of

        return files_of(match_id)

    def put_back(self, home: Home, partition: Partition, removed: Raw) -> None:
        self._store(home).put_back(partition, removed)
        super().put_back(home, partition, removed)

    def catalogue(self, home: Home) -> list[Partition]:
        raise UsageError(f"There is nothing to fetch for {self.name}. Take its files in with xt import.")

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.feeds.reading import read

        store = self._store(home)
        return read(store, partition, store.ids(partition))
