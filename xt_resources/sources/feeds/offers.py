"""Pairing a feed's files into matches. A file waits in `raw/` for its other half, in this import or a later one."""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cached_property, partial

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.ids import number_of
from xt_resources.sources.feeds.converting import (
    INSTALL,
    Converted,
    convert,
    converter_version,
    describe,
    has_kloppy,
    together,
)
from xt_resources.sources.feeds.documents import MAX_FILE_BYTES, Document, for_kloppy, parse
from xt_resources.sources.feeds.feed import FeedFile, as_published
from xt_resources.sources.feeds.pairing import Half, partner
from xt_resources.sources.feeds.shelf import competition_of, facts_of
from xt_resources.sources.feeds.store import CONVERTED, ORIGINALS, SHARED, FeedStore
from xt_resources.sources.importer.copies import Copy, Offer
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.kinds import what_it_is


def is_conversion(file: Incoming) -> bool:
    """One of ours, as when a home's `raw/` is imported."""
    with suppress(XtError):
        return file.head().startswith(b'{"converted_by"')
    return False


class FeedOffers:
    """Give it each file with `take`, and then go through its offers."""

    def __init__(self, store: FeedStore, intake: Intake) -> None:
        self.store, self.raw, self.feed, self.intake = store, store.raw, store.feed, intake
        self.notices, self.problems = intake.notices, intake.problems
        self.new: dict[str, Half] = {}
        self.lists = 0
        self.listed: set[str] = set()  # Those of `new` that came in a list of matches.
        self.held: dict[int, tuple[Partition, Converted]] = {}
        # The waiting files that need wait no longer, once every offer is settled.
        self.spent: set[str] = set()

    def take(self, file: Incoming) -> None:
        """An error's message is a cause, to put after the file's name."""
        content = file.read(MAX_FILE_BYTES)
        document = parse(content)
        with as_published(self.feed.wanted):
            matches = self.feed.matches_in(document, file.name)
        if matches and len(matches) > 1:
            self._take_listed(file, matches)
            return
        if matches:
            document, content = matches[0], for_kloppy(matches[0]).getvalue()
        if (about := describe(self.feed, document)) is None:
            self.intake.pass_over(file.label, what_it_is(content, self.feed.source, self.feed.wanted))
            return
        self.intake.has_lists = True
        if about.notice:
            self.notices.add(file.label, about.notice)
        if about.role == "names":
            with as_published(about.kind):
                self.feed.names(document)
            self.store.add_list(content)
            self.lists += 1
        else:
            name = self.store.add_waiting(content)
            self.new.setdefault(name, Half(about, SHARED, name, file.label))

    def _take_listed(self, file: Incoming, matches: list[Document]) -> None:
        """Keep each match of a list. One that has not been played is passed over, and the rest are still taken."""
        unplayed = 0
        for document in matches:
            try:
                about = describe(self.feed, document)
            except XtError:
                about = None
            if about is None:
                unplayed += 1
                continue
            name = self.store.add_waiting(for_kloppy(document).getvalue())
            self.new.setdefault(name, Half(about, SHARED, name, file.label))
            self.listed.add(name)
            self.intake.has_lists = True
        if unplayed:
            self.intake.passed_over.add(
                file.label,
                f"{unplayed} of its {len(matches)} matches are unfinished or have no line-ups, and are passed over",
            )

    def _with_competition(self, half: Half) -> Half:
        """Name the competition that a file gives only the id of, if one of the provider's lists has it."""
        named = self._competitions.get(half.about.competition_id or "")
        return half._replace(about=together([named, half.about])) if named else half

    @cached_property
    def _competitions(self) -> dict[str, FeedFile]:
        lists = filter(None, (self.raw.sound(SHARED, name) for name in self.store.lists()))
        return self.feed.competitions(map(parse, lists))

    def _earlier(self) -> list[Half]:
        """The files of earlier imports: those that wait, and those of matches that are held."""
        halves = []
        for name in set(self.store.waiting()) - set(self.new):
            with suppress(XtError):
                about = describe(self.feed, parse(self.raw.read(SHARED, name)))
                halves += [Half(about, SHARED, name)] if about else []
        for match_id, partition in self.store.places().items():
            if kept := self.store.kept(partition, match_id):
                self.held[match_id] = partition, kept.without_play()
                halves += [Half(about, partition, f"{match_id}.{about.role}") for about in kept.parts]
        return sorted(halves, key=lambda half: half.name)

    def _pairs(self) -> list[list[Half]]:
        """Pair each file of events with its file of line-ups."""
        halves, pairs = [*self.new.values(), *self._earlier()], []
        paired: set[str] = set()
        for half in sorted(self.new.values(), key=lambda half: half.about.role != "events"):
            if half.name in paired:
                continue
            free = [
                each for each in halves if half.about.role == "events" or self._is_free(each, half, paired)
            ]
            try:
                other = partner(half, free) if half.about.partner else None
            except XtError as error:
                self.problems.add(half.label, error)
                self.raw.delete(SHARED, half.name)
                continue
            if not other and half.about.role == "lineups" and half.name in self.listed:
                self.notices.add(
                    half.label, "the line-ups of matches with no events here are kept until you import those"
                )
                continue
            if not other and half.about.stands_alone:
                self.notices.add(
                    half.label, f"it has no {half.about.partner}, so its line-ups are from its own events"
                )
            elif half.about.partner and not other:
                lacks = f"this {half.about.kind} lacks its match's {half.about.partner}"
                self.problems.add(half.label, f"{lacks}. It is kept until you import that")
                continue
            pairs.append(
                sorted(
                    map(self._with_competition, filter(None, (half, other))), key=lambda each: each.about.role
                )
            )
            paired |= {each.name for each in pairs[-1]}
        return pairs

    def _is_free(self, events: Half, lineups: Half, paired: Container[str]) -> bool:
        """Events that do not name their match must not go with a second match's line-ups too."""
        if events.about.key or not lineups.about.key:
            return True
        if events.place == SHARED:
            return events.name not in paired
        return events.name == f"{number_of(lineups.about.key)}.events"

    def _converted_before(self, parts: list[FeedFile], contents: list[bytes]) -> Converted | None:
        """Give the conversion that is held, if it is of these very files."""
        version = converter_version(self.feed)
        for match_id, (partition, kept) in self.held.items():
            if (kept.parts, kept.converted_by) == (parts, version):
                held = [self.raw.sound(partition, f"{match_id}.{kind}") for kind in ORIGINALS[: len(parts)]]
                if held == contents:
                    return self.store.kept(partition, match_id)
        return None

    def _read(self, pair: list[Half], label: str) -> Copy:
        contents, parts = (
            [self.raw.sound(half.place, half.name) or b"" for half in pair],
            [h.about for h in pair],
        )
        converted = self._converted_before(parts, contents) or convert(
            self.feed, parts, list(map(parse, contents))
        )
        if not converted.about.score and converted.match_id not in self.held:
            self.notices.add(label, "no score is given, so it is counted from the events")
        files = dict(zip(ORIGINALS, contents, strict=False)) | {CONVERTED: msgspec.json.encode(converted)}
        return Copy(facts_of(converted, self.feed), files)

    def _clear_spent(self) -> None:
        for name in self.spent:
            self.raw.delete(SHARED, name)

    def __iter__(self) -> Iterator[Offer]:
        self.intake.at_end.callback(self._clear_spent)
        if self.lists and not self.new:
            self.intake.remarks.append("Lists of names were taken, but no match.")
        if self.new and not has_kloppy():
            self.spent |= set(self.new)
            self.intake.unopened.append(INSTALL)
            return
        pairs = self._pairs() if self.new else []
        for done, pair in enumerate(pairs, 1):
            label = " with ".join(half.label for half in pair if half.label)
            # The user still has a file of this import. An earlier one waits on until its match is held.
            self.spent |= {half.name for half in pair if half.label}
            is_spent = partial(self.spent.update, [half.name for half in pair if half.place == SHARED])
            competition = competition_of(together([half.about for half in pair]), self.feed)
            yield Offer(label, competition, partial(self._read, pair, label), when_held=is_spent)
            self.intake.progress(done, len(pairs))
