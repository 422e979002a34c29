"""Taking a feed's files into `raw/`. Each waits there until its match is whole, in this import or a later one."""

from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.ids import number_of
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection, known_leagues
from xt_resources.sources.feeds.converting import (
    INSTALL,
    Converted,
    convert,
    converter_version,
    describe,
    has_kloppy,
    together,
)
from xt_resources.sources.feeds.documents import MAX_FILE_BYTES, parse
from xt_resources.sources.feeds.feed import About, as_published
from xt_resources.sources.feeds.pairing import Half, partner
from xt_resources.sources.feeds.store import ORIGINALS, SHARED, FeedStore, is_far_shorter
from xt_resources.sources.held import SAME_KICKOFF
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.kinds import Causes, what_it_is
from xt_resources.sources.placing import Placer, Said
from xt_resources.sources.removed import left_out, let_in
from xt_resources.storage.home import Home

_OUTCOMES = ("unchanged", "updated", "added")


def _said(about: About) -> Said:
    return Said(about.kickoff, about.competition, about.competition_id, about.country, about.season)


def is_conversion(file: Incoming) -> bool:
    """One of ours, as when a home's `raw/` is imported."""
    with suppress(XtError):
        return file.head().startswith(b'{"converted_by"')
    return False


class FeedImport:
    """Give it each file with `take`, then `finish`."""

    def __init__(self, home: Home, store: FeedStore, named: Selection) -> None:
        self.store, self.raw, self.feed = store, store.raw, store.feed
        self.placer = Placer(home.settings, named, known_leagues(home))
        self.notices, self.problems, self.others = Causes(is_brief=True), Causes(), Causes()
        self.new: dict[str, Half] = {}
        self.lists = 0
        self.outcomes: dict[int, str] = {}
        self.places: dict[int, Partition] = {}
        self.held: dict[int, Converted] = {}

    def take(self, file: Incoming) -> None:
        """An error's message is a cause, to put after the file's name."""
        content = file.read(MAX_FILE_BYTES)
        if (about := describe(self.feed, document := parse(content))) is None:
            self.others.add(
                file.label, f"passed over, as {what_it_is(content, self.feed.source, self.feed.wanted)}"
            )
            return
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

    def _remember(self, match_id: int, partition: Partition, converted: Converted) -> None:
        self.places[match_id], self.held[match_id] = partition, converted.without_play()

    def _earlier(self) -> list[Half]:
        """The files of earlier imports: those that wait, and those of matches that are held."""
        halves = []
        for name in set(self.store.waiting()) - set(self.new):
            with suppress(XtError):
                about = describe(self.feed, parse(self.raw.read(SHARED, name)))
                halves += [Half(about, SHARED, name)] if about else []
        self.places = self.store.places()
        for match_id, partition in self.places.items():
            if kept := self.store.kept(partition, match_id):
                self._remember(match_id, partition, kept)
                self.placer.note_country(partition.league, kept.about.country)
                halves += [Half(about, partition, f"{match_id}.{about.role}") for about in kept.parts]
        return sorted(halves, key=lambda half: half.name)

    def _pairs(self) -> list[list[Half]]:
        """Each has the events first."""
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
            if half.about.partner and not other:
                lacks = f"this {half.about.kind} lacks its match's {half.about.partner}"
                self.problems.add(half.label, f"{lacks}. It is kept until you import that")
                continue
            pairs.append(sorted(filter(None, (half, other)), key=lambda each: each.about.role))
            paired |= {each.name for each in pairs[-1]}
        return pairs

    def _is_free(self, events: Half, lineups: Half, paired: Container[str]) -> bool:
        """Events that do not name their match must not go with a second match's line-ups too."""
        if events.about.key or not lineups.about.key:
            return True
        if events.place == SHARED:
            return events.name not in paired
        return events.name == f"{number_of(lineups.about.key)}.events"

    def _same_match(self, converted: Converted) -> int | None:
        """By its id, or else by its teams' names and kick-off, since Opta's two pairs of feeds share no ids."""
        if converted.match_id in self.places:
            return converted.match_id
        names, about = list(converted.teams.values()), converted.about
        for match_id, other in self.held.items():
            if not (all(names) and list(other.teams.values()) == names):
                continue
            held = other.about
            are_ids_alike = held.kind == about.kind and held.key and about.key
            if (
                not are_ids_alike
                and held.kickoff
                and about.kickoff
                and abs(held.kickoff - about.kickoff) < SAME_KICKOFF
            ):
                return match_id
        return None

    def _unchanged(self, parts: list[About], contents: list[bytes]) -> Converted | None:
        """The conversion that is held, if it is of these very files."""
        version = converter_version(self.feed)
        for match_id, kept in self.held.items():
            if (kept.parts, kept.converted_by) == (parts, version) and self._copies(match_id)[
                : len(parts)
            ] == contents:
                return self.store.kept(self.places[match_id], match_id)
        return None

    def _copies(self, match_id: int) -> list[bytes | None]:
        return [self.store.copy(self.places[match_id], f"{match_id}.{kind}") for kind in ORIGINALS]

    def _keep(self, pair: list[Half], label: str, others: Container[int]) -> None:
        contents = [self.raw.read(half.place, half.name) for half in pair]
        parts = [half.about for half in pair]
        converted = self._unchanged(parts, contents) or convert(self.feed, parts, list(map(parse, contents)))
        match_id, found = converted.match_id, self._same_match(converted)
        if match_id in others or found not in (None, match_id):
            self.notices.add(
                label, f"it is match {found or match_id}, which is held from other files, and counts once"
            )
            self.outcomes.setdefault(found or match_id, "unchanged")
            return
        before, held = self.places.get(match_id), self.held.get(match_id)
        if held and set(held.teams) != set(converted.teams):
            raise XtError(f"another match, {held.match}, is held under its id")
        partition, notices = self.placer.place(_said(converted.about), before)
        outcome = "updated" if before and before != partition else "unchanged"
        if not before or match_id in left_out(self.raw, before):
            outcome = "added"
        if before:
            let_in(self.raw, before, [match_id])
        if before and before != partition:
            self.store.move(match_id, before, partition)
            self.places[match_id] = partition
            notices.append(f"moved from {before} to {partition}")
        if held and (is_far_shorter(converted, held) or (held.about.kickoff and not converted.about.kickoff)):
            notices.append("the fuller copy that is already held stays")
        else:
            if before and self._copies(match_id)[: len(pair)] != contents:
                # The same match saved another way is no update.
                is_same = converted.is_same(self.store.kept(partition, match_id))
                outcome = outcome if is_same else max(outcome, "updated", key=_OUTCOMES.index)
                self.raw.delete(partition, f"{match_id}.converted")
            for kind, content in reversed(list(zip(ORIGINALS, contents, strict=False))):
                self.raw.write(partition, f"{match_id}.{kind}", content)
            self.store.keep(partition, match_id, converted)
            self._remember(match_id, partition, converted)
        if outcome == "added":
            notices += ["no score is given, so it is counted from the events"] * (not converted.about.score)
        for notice in notices:
            self.notices.add(label, notice)
        self.outcomes[match_id] = max(outcome, self.outcomes.get(match_id, outcome), key=_OUTCOMES.index)

    def finish(
        self, report: ImportReport, progress: Progress, others: Callable[[], Container[int]] = set
    ) -> None:
        """`others` gives the ids of the matches that the source holds in another form."""
        if self.new and not has_kloppy():
            for name in self.new:
                self.raw.delete(SHARED, name)
            report.problems.append(INSTALL)
            return
        pairs = self._pairs() if self.new else []
        all_said = [_said(together([half.about for half in pair])) for pair in pairs]
        competitions = {said._replace(kickoff=None) for said in all_said}
        elsewhere, spent = others() if pairs else set(), set()
        for done, (pair, said) in enumerate(zip(pairs, all_said, strict=True), 1):
            label = " with ".join(half.label for half in pair if half.label)
            try:
                if self.placer.is_left_out(said, competitions):
                    self.notices.add(label, "left out, as --league or --season names another")
                else:
                    self._keep(pair, label, elsewhere)
                    spent |= {half.name for half in pair if half.place == SHARED}
            except XtError as error:
                self.problems.add(label, error)
            spent |= {half.name for half in pair if half.label}
            progress(done, len(pairs))
        for name in spent:
            self.raw.delete(SHARED, name)
        counts = Counter(self.outcomes.values())
        report.added += counts["added"]
        report.updated += counts["updated"]
        report.unchanged += counts["unchanged"]
        if self.lists and not self.new:
            report.notices.append("Lists of names were taken, but no match.")
        report.notices += self.notices
        report.problems += self.problems
