"""Impect's licensed feeds as a source."""

from typing import TYPE_CHECKING

from xt_resources.sources.feeds.feed_source import FeedSource

if TYPE_CHECKING:
    from xt_resources.sources.feeds.feed import Feed


class Impect(FeedSource):
    name = "impect"
    credit = "Data: Impect, under licence."

    def feed(self) -> "Feed":
        from xt_resources.sources.impect.feed import ImpectFeed

        return ImpectFeed()


SOURCE = Impect()
