"""Sportec's licensed feeds as a source."""

from typing import TYPE_CHECKING

from xt_resources.sources.feeds.feed_source import FeedSource

if TYPE_CHECKING:
    from xt_resources.sources.feeds.feed import Feed


class Sportec(FeedSource):
    name = "sportec"
    credit = "Data: Sportec Solutions, under licence."

    def feed(self) -> "Feed":
        from xt_resources.sources.sportec.feed import SportecFeed

        return SportecFeed()


SOURCE = Sportec()
