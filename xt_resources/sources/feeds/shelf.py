"""A feed's matches in `raw/`: the files as they were imported, and their conversion."""

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.feeds.converting import INSTALL, Converted, convert_files, has_kloppy
from xt_resources.sources.feeds.feed import Feed, FeedFile
from xt_resources.sources.feeds.store import CONVERTED, ORIGINALS, read_conversion
from xt_resources.sources.importer.copies import Copy, Facts, Files, StatedCompetition
from xt_resources.sources.importer.shelves import MatchFiles, Register
from xt_resources.storage.raw import Raw


def competition_of(about: FeedFile, feed: Feed) -> StatedCompetition:
    return StatedCompetition(
        about.competition,
        about.country,
        about.competition_id,
        about.season,
        about.kickoff,
        always_two_years=feed.labels_two_years,
    )


def facts_of(converted: Converted, feed: Feed) -> Facts:
    """Each kind of feed has its own series of ids, as Opta's two pairs of feeds share none."""
    about = converted.about
    numbering = converted.parts[0].kind if about.key else f"{converted.parts[0].kind} with no id"
    return Facts(converted.match, competition_of(about, feed), "provider", numbering=numbering)


def is_same_feed(offered: Files, held: Files) -> bool:
    """The same match saved another way is no new copy."""
    if all(held.get(kind) == offered[kind] for kind in ORIGINALS if kind in offered):
        return True
    converted = read_conversion(offered.get(CONVERTED))
    return converted is not None and converted.is_same(read_conversion(held.get(CONVERTED)))


class FeedShelf(MatchFiles):
    def __init__(self, raw: Raw, feed: Feed, register: Register = Register()) -> None:  # noqa: B008
        super().__init__(
            raw, self._facts, {kind: f"{{}}.{kind}" for kind in (*ORIGINALS, CONVERTED)}, register
        )
        self.feed = feed

    def _facts(self, files: Files) -> Facts:
        if (converted := read_conversion(files.get(CONVERTED))) is None:
            if not has_kloppy():
                raise XtError(INSTALL)
            converted = convert_files(self.feed, [files[kind] for kind in ORIGINALS if kind in files])
        return facts_of(converted, self.feed)

    def put(self, partition: Partition, copy: Copy) -> None:
        """A conversion is written last, so that it is never kept beside files that it is not of."""
        names = self.names_of(match_id := copy.facts.match.match_id)
        self.raw.delete(partition, names[CONVERTED])
        for kind in (*reversed(ORIGINALS), CONVERTED):
            if kind in copy.files:
                self.raw.write(partition, names[kind], copy.files[kind])
        self._remember(partition, match_id, copy.facts if CONVERTED in copy.files else None)
