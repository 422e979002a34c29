"""Opta's licensed feeds as a source."""

from typing import TYPE_CHECKING

from xt_resources.sources.feeds.feed_source import FeedSource

if TYPE_CHECKING:
    from xt_resources.sources.feeds.feed import Feed


class Opta(FeedSource):
    name = "opta"
    credit = "Data: Opta, under licence."

    def feed(self) -> "Feed":
        from xt_resources.sources.opta.feed import OptaFeed

        return OptaFeed()


SOURCE = Opta()
