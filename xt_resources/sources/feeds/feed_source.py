"""A source that is nothing but a feed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError
from xt_resources.sources.contract import EventSource, Reading
from xt_resources.sources.importer.copies import Files, Offer
from xt_resources.sources.importer.shelves import Register, Shelf
from xt_resources.sources.kinds import owner, plain_head, what_it_is
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.feeds.feed import Feed
    from xt_resources.sources.feeds.store import FeedStore
    from xt_resources.sources.importer.intake import Intake


class FeedSource(EventSource):
    def feed(self) -> "Feed":
        raise NotImplementedError

    def _store(self, home: Home) -> "FeedStore":
        from xt_resources.sources.feeds.store import FeedStore

        return FeedStore(home.raw(self.name), self.feed())

    def shelf(self, home: Home, raw: Raw | None = None) -> Shelf:
        from xt_resources.sources.feeds.shelf import FeedShelf

        register = Register(None if raw else home, self.name)
        return FeedShelf(raw or home.raw(self.name), self.feed(), register)

    def is_same(self, offered: Files, held: Files) -> bool:
        from xt_resources.sources.feeds.shelf import is_same_feed

        return is_same_feed(offered, held)

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.feeds.offers import FeedOffers, is_conversion
        from xt_resources.sources.recognising import source_of

        offers = FeedOffers(self._store(intake.home), intake)
        for file in intake.files():
            with intake.reading(file.label):
                head = file.head()
                if is_conversion(file):
                    continue
                if b"<Positions" in plain_head(head):
                    intake.pass_over(file.label, "it is tracking data, which xt does not use")
                elif owner(head) == self.name:
                    offers.take(file)
                elif not owner(head) and (other := source_of(file)) and other.name != self.name:
                    intake.pass_over(
                        file.label, f"it is not {offers.feed.wanted}; import it with --source {other.name}"
                    )
                else:
                    intake.pass_over(file.label, what_it_is(head, self.name, offers.feed.wanted))
        return iter(offers)

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        return self._store(home).checksums(partition)

    def catalogue(self, home: Home) -> list[Partition]:
        raise UsageError(f"There is nothing to fetch for {self.name}. Take its files in with xt import.")

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.feeds.reading import read

        return read(home, self.name, self.feed(), partition)
