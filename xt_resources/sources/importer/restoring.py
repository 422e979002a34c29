"""Putting back what is in `removed/`. It is an import, so a match that is held again keeps its better copy."""

from functools import partial

from xt_resources.competitions import Partition
from xt_resources.sources.contract import ImportReport, Source, get_source
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Offer
from xt_resources.sources.importer.importer import Importer
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.importer.shelves import Shelf
from xt_resources.sources.removed import (
    Part,
    Removal,
    aside_of,
    folder_of,
    forget_removal,
    let_in,
    save_removal,
)
from xt_resources.storage.home import Home


def _is_alone(importer: Importer, part: Part, removed: list[Facts]) -> bool:
    """Tell whether a whole league-season can go back file by file, as nothing that is held resembles it."""
    if not part.is_whole or importer.shelf.held(part.partition):
        return False
    importer.holdings.read_near(part.partition)
    return not any(map(importer.holdings.resembles, removed))


def _restore(importer: Importer, removal: Removal, part: Part, aside: Shelf) -> list[Facts]:
    """Put back one league-season's part of a removal, and list the copies that the home did not take."""
    partition, raw, removed = part.partition, importer.shelf.raw, aside.held(part.partition)
    lists = aside.lists(partition)
    if _is_alone(importer, part, removed):
        # Lists go first and events last, so that no match is held without its other files.
        for name in sorted(aside.raw.names(partition), key=lambda name: (name not in lists, EVENTS in name)):
            if not (name in lists and raw.holds(partition, name)):
                aside.raw.copy(partition, name, into=raw)
        importer.holdings.read_again(partition)
        return []
    left = []
    for facts in removed:
        label = f"{folder_of(importer.intake.home, removal.number)}, match {facts.match}"
        files, is_taken = aside.files(partition, facts.match.match_id), False
        with importer.intake.reading(label):
            offer = Offer.of(label, Copy(facts, files))
            take = partial(importer.take, back_to=partition, wins_a_tie=removal.cause == "replaced")
            is_taken = EVENTS in files and take(offer)
        if not is_taken and (files or not importer.source.stores_seasons):
            left.append(facts)
    importer.keeper.commit()
    if part.is_whole and (raw.names(partition) or importer.source.stores_seasons):
        for name in lists:
            with importer.intake.reading(f"{aside.raw.folder(partition)}/{name}"):
                importer.shelf.restore_list(partition, name, aside.raw.read(partition, name))
    if importer.source.stores_seasons:  # A result with no events is only on its season's list.
        let_in(raw, partition, [each for each in part.ids if not importer.holdings.with_id(each)])
    return left


def put_back(home: Home, removal: Removal) -> ImportReport:
    """Import what a removal holds. A copy that is not taken stays where it is. This can be run again if killed."""
    report, left = ImportReport(), dict[tuple[str, Partition], set[int]]()
    for source in map(get_source, sorted({part.source for part in removal.parts})):
        importer = Importer(source, intake := Intake(home), cause="outranked")
        aside = source.shelf(home, aside_of(home, removal, source.name))
        for part in (part for part in removal.parts if part.source == source.name):
            copies = _restore(importer, removal, part, aside)
            left[source.name, part.partition] = {facts.match.match_id for facts in copies}
        # With no files, a source offers only what a list that has come since says about the matches that are back.
        importer.take_all(source.offers(intake))
        importer.finish()
        found = intake.report()
        report.notices += [*found.notices, *found.problems]
    if any(left.values()):
        _keep_the_rest(home, removal, left)
    else:
        forget_removal(home, removal)
    return report


def _keep_the_rest(home: Home, removal: Removal, left: dict[tuple[str, Partition], set[int]]) -> None:
    parts = []
    for (name, partition), ids in left.items():
        source: Source = get_source(name)
        aside = source.shelf(home, aside_of(home, removal, name))
        matches = [facts.match for facts in aside.held(partition)]
        for match in matches:
            if match.match_id not in ids:
                aside.drop(partition, match.match_id)
        aside.flush()
        if ids:
            parts.append(
                Part(name, partition, [each for each in matches if each.match_id in ids], False, "nothing")
            )
    save_removal(home, Removal(removal.number, removal.at, parts, "removed", "outranked"))
    # What the caller reports as put back.
    for part in removal.parts:
        part.matches = [
            each for each in part.matches if each.match_id not in left[part.source, part.partition]
        ]
