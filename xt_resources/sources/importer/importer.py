"""Taking copies of matches into a home, by one rule for every source.

A copy of another match is added. Another part of a held match is joined to it. A copy that is as whole as the held
one replaces it, and the old one goes to `removed/`. A worse copy leaves the held one alone, unless the user insists.
"""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import Source, known_leagues
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Offer, with_id
from xt_resources.sources.importer.cover import Examined, compare
from xt_resources.sources.importer.holdings import HeldCopy
from xt_resources.sources.importer.identity import likeness, may_correct
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.importer.keeping import Keeper
from xt_resources.sources.importer.numbering import Numberer
from xt_resources.sources.importer.placing import Placer
from xt_resources.sources.placing import UNKNOWN
from xt_resources.sources.removed import Cause


class _Decision(NamedTuple):
    action: Literal["store", "is held", "refuse"]
    copy: Copy  # What to store, which may be the offered copy joined to the held one.
    displaces: bool = False  # Something that is held now will not be.
    remark: str = ""


class Importer:
    """Hold `changing_raw` for as long as one is in use, and end with `finish`."""

    def __init__(
        self, source: Source, intake: Intake, *, insist: bool = False, cause: Cause = "replaced"
    ) -> None:
        home = intake.home
        self.source, self.intake, self.insist = source, intake, insist
        self.keeper = Keeper(home, source, cause)
        self.shelf, self.holdings = self.keeper.shelf, self.keeper.holdings
        self.numberer = Numberer(self.keeper, intake)
        self.placer = Placer(home.settings, intake.named, known_leagues(home))
        self._settled: set[tuple[Partition, int]] = set()  # The matches that this import has had a copy of.
        self._brought: set[int] = set()  # A hash of each typed copy that this import has had, or found held.
        self._stated_ids: set[int] = set()
        self._seen: dict[HeldCopy, Examined] = {}
        self._has_read_all = False
        intake.commit = self.keeper.commit

    def _examined(self, partition: Partition, copy: Copy) -> Examined:
        return Examined(
            copy.facts, lambda: copy.files, partial(self.source.cover, self.intake.home, partition)
        )

    def _held_copy(self, held: HeldCopy) -> Examined:
        if held not in self._seen:
            if len(self._seen) > 500:
                self._seen.clear()
            measure = partial(self.source.cover, self.intake.home, held.partition)
            self._seen[held] = Examined(held.facts, partial(self.shelf.files, *held.key), measure)
        return self._seen[held]

    def _is_same(self, new: Examined, old: Examined) -> bool:
        return (
            EVENTS in old.copy.files
            and EVENTS in new.copy.files
            and self.source.is_same(new.copy.files, old.copy.files)
        )

    def _read_holdings(self, near: Partition | None) -> None:
        self.holdings.read_near(near)
        if near is None and not self._has_read_all:
            self._has_read_all = True
            for held in self.holdings:
                self.placer.note_held(held)

    def _find(self, new: Examined, itself: HeldCopy | None = None) -> HeldCopy | None:
        """Find the held match that the copy is of. What this import has settled is not being corrected by it."""
        best: tuple[int, HeldCopy | None] = 0, None
        for held in self.holdings.like(new.facts):
            # A provider's two ids are two matches, unless the dates show that it has listed one twice.
            is_stated_apart = new.facts.id_from == "provider" and not new.facts.match.kickoff
            is_other_id = held.match_id in self._stated_ids and held.match_id != new.facts.match.match_id
            if held == itself or (is_stated_apart and is_other_id):
                continue
            old = self._held_copy(held)
            if (score := likeness(new, old, partial(self._is_same, new, old))) > best[0]:
                best = score, held
            if best[0] == 3:
                break
        if best[1] or not new.facts.is_typed:
            return best[1]
        related = (h for h in self.holdings if h.key not in self._settled and may_correct(new.facts, h.facts))
        return next((held for held in related if new.cover.is_same_play(self._held_copy(held).cover)), None)

    def _say_if_twin(self, label: str, new: Examined) -> None:
        """Point out a match that has another's events, as a copy with a mistyped date would."""
        for held in self.holdings.like(new.facts):
            if held.key not in self._settled and new.cover.is_same_play(self._held_copy(held).cover):
                self.intake.notices.add(
                    label, f"it has the events of match {held.facts.match}; xt remove takes one out"
                )
                return

    def _note_brought(self, copy: Copy) -> None:
        if copy.facts.is_typed:
            self._brought.add(hash(copy.files[EVENTS]))

    def _decide(self, new: Examined, found: HeldCopy, *, wins_a_tie: bool) -> _Decision:
        old = self._held_copy(found)
        pieces = [self._examined(found.partition, each) for each in self.source.pieces(old.copy)] or [old]
        same = next((each for each in {old, *pieces} if self._is_same(new, each)), None)
        if same and not (self.insist and pieces[1:]):
            self._note_brought(same.copy)
            return _Decision("is held", new.copy)
        if self._is_same(old, new):  # It only adds a file, such as the line-ups.
            return _Decision("store", new.copy)
        if self.insist:
            return _Decision("store", new.copy, displaces=True)
        verdicts = [(piece, *compare(new, piece)) for piece in pieces]
        for piece, verdict, cause in verdicts:
            # Within one import the first of two equal copies stands, so that importing again changes nothing.
            is_second = (
                hash(piece.copy.files[EVENTS]) in self._brought if pieces[1:] else found.key in self._settled
            )
            if verdict == "worse":
                return _Decision("refuse", new.copy, remark=f"the fuller copy that is held stays, as {cause}")
            # Two feeds of one provider have other ids for every player, so a season is best kept to one.
            is_other_feed = _is_other_series(new.facts, found) and new.facts.match.match_id != found.match_id
            if verdict == "as whole" and (is_other_feed or is_second or not wins_a_tie):
                return _Decision(
                    "refuse", new.copy, remark="another copy that is as whole is held, and stays"
                )
        others = [piece for piece, verdict, _ in verdicts if verdict == "another part"]
        if not others:
            return _Decision("store", new.copy, displaces=True)
        if joined := self.source.join([*(each.copy for each in others), new.copy]):
            remark = "it is joined to the other part of its match, which was held already"
            return _Decision("store", joined, len(others) < len(pieces), remark)
        if new.cover.events > old.cover.events:
            return _Decision("store", new.copy, displaces=True)
        remark = "the copy that is held stays, as this one is another part of the match, and no longer"
        return _Decision("refuse", new.copy, remark=remark)

    def _place(self, label: str, facts: Facts, found: HeldCopy | None, *, is_refused: bool) -> Partition:
        stated, is_named = facts.competition, bool(self.intake.named.leagues or self.intake.named.seasons)
        if found and found.facts.competition.is_firm and not stated.is_firm and is_refused:
            return found.partition
        partition, notices = self.placer.place(stated, found)
        if found and partition != found.partition:
            if is_refused and not (is_named or stated.is_firm or stated.folders):
                return found.partition
            if found.key in self._settled and not stated.is_firm:
                self.intake.notices.add(
                    label, f"another copy put this match in {found.partition}, where it stays"
                )
                return found.partition
            notices.append(f"moved from {found.partition} to {partition}")
        for notice in notices if self.intake.is_kept else ():
            self.intake.notices.add(label, notice)
        return partition

    def take(self, offer: Offer, *, back_to: Partition | None = None, wins_a_tie: bool = True) -> bool:
        """Settle one offer, and tell whether the home now holds that copy. `back_to` is where a removed one was."""
        stated, label, notices = offer.competition, offer.label, self.intake.notices
        listed_in = (
            Partition(stated.name, stated.season)
            if stated.is_firm and stated.name and stated.season
            else None
        )
        self._read_holdings(listed_in)
        copy, itself = offer.read(), self.holdings.get(offer.held_as)
        new = self._examined(listed_in or back_to or UNKNOWN, copy)
        other = self._find(new, itself)
        found, decision = other or itself, _Decision("is held" if itself else "store", copy)
        if not other and copy.facts.is_typed:
            self._say_if_twin(label, new)
        if other:
            _check_teams(copy.facts, other)
            decision = self._decide(new, other, wins_a_tie=wins_a_tie and not itself)
        is_stored, is_refused = decision.action == "store", decision.action == "refuse"
        if back_to:
            partition = found.partition if found and not (is_stored and wins_a_tie) else back_to
        else:
            partition = self._place(label, decision.copy.facts, found, is_refused=is_refused)
        if itself and other:
            if decision.action != "is held":
                self.keeper.set_aside(itself, is_passing=is_stored)
            self.keeper.drop(itself)
            notices.add(
                label,
                f"it is match {other.match_id} of {other.partition}, and no longer in {itself.partition}",
            )
            self.intake.outcomes.pop(itself.match_id, None)
            self.intake.count(other.match_id, "updated")
        is_kept_as_it_is = found and not is_stored and found.facts.numbering
        match_id = (
            found.match_id if found and is_kept_as_it_is else self.numberer.id_for(label, copy.facts, found)
        )
        if found and found.match_id != match_id:
            self.numberer.renumbered(found.match_id, match_id)
            notices.add(label, f"it was held as match {found.match_id}, and is now {match_id}")
        held = self._carry_out(label, decision, found, partition, match_id)
        self._settled.add(held.key)
        if found and not copy.facts.is_typed:  # Or importing a season again would keep all of it in memory.
            self._seen.pop(found, None)
        if copy.facts.id_from == "provider":
            self._stated_ids.add(match_id)
        if self._has_read_all:
            self.placer.note_held(held)
        is_changed = is_stored or (found and found.key != held.key)
        self.intake.count(match_id, "added" if not found else "updated" if is_changed else "unchanged")
        if not is_refused:
            self._note_brought(copy)
            offer.when_held()
        return not is_refused

    def _carry_out(
        self, label: str, decision: _Decision, found: HeldCopy | None, partition: Partition, match_id: int
    ) -> HeldCopy:
        notices, facts = self.intake.notices, with_id(decision.copy.facts, match_id)
        if found and decision.action != "store":
            if decision.remark:
                notices.add(
                    label, f"{decision.remark}. To take this one all the same, import it with --replace"
                )
            known = (
                facts if decision.action == "is held" and facts.numbering else with_id(found.facts, match_id)
            )
            return self.keeper.move(found, partition, known)
        files = decision.copy.files
        if decision.remark:
            notices.add(label, decision.remark)
        if facts.events == 0:
            notices.add(label, "it has no event data, so builds will list it as rejected")
        if found:
            old = self._held_copy(found).copy.files
            if found.key != (partition, match_id) and not _is_other_series(facts, found):
                files = {**old, **files}
            if facts.is_typed and facts.match != with_id(found.facts, match_id).match:
                notices.add(label, f"by its events, it corrects match {found.facts.match}")
            if not decision.displaces and found.key != (partition, match_id):
                self.keeper.set_aside(found, is_passing=True)
            if decision.displaces and (number := self.keeper.set_aside(found)):
                notices.add(label, f"it replaces the copy that was held, which is now in removed/{number}")
            self._seen.pop(found, None)
        return self.keeper.put(partition, Copy(facts, files), found)

    def take_all(self, offers: Iterable[Offer]) -> None:
        """Settle offers as they come, but last those whose league or season depends on the others."""
        waiting, agreed = [], set[str]()
        for offer in offers:
            agreed |= self.placer.agreements(offer.competition)
            if self.placer.depends_on_others(offer.competition):
                waiting.append(offer)
            else:
                self._take_if_wanted(offer, agreed)
        if waiting:
            self._read_holdings(None)
        for offer in waiting:
            self.placer.note_offered(offer.competition)
        for done, offer in enumerate(waiting, 1):
            self._take_if_wanted(offer, agreed)
            self.intake.progress(done, len(waiting))

    def _take_if_wanted(self, offer: Offer, agreed: set[str]) -> None:
        """An option that some of the files agree with picks those. Otherwise it names the league or season."""
        stated = offer.competition
        for part in self.placer.differences(stated) if offer.held_as is None else ():
            if stated.is_firm or part in agreed:
                self.intake.passed_over.add(offer.label, self.placer.why_left_out(stated, part))
                return
        with self.intake.reading(offer.label):
            self.take(offer)

    def file_as_listed(self, facts: Facts, partition: Partition) -> bool:
        """Give a held match the id and place that its provider's fixture list has. Tell whether it is held."""
        self._read_holdings(None)
        like = [held for held in self.holdings.like(facts) if held.facts.match.is_same(facts.match)]
        found, match_id = next(iter(like), None), facts.match.match_id
        holder = self.holdings.with_id(match_id)
        if holder and not found and not (facts.match.is_known and holder.facts.match.is_known):
            found = holder
        if found is None or (found.match_id != match_id and not self.numberer.vacate(match_id)):
            return False
        self.keeper.move(found, partition, with_id(found.facts, match_id))
        return True

    def finish(self) -> None:
        self.keeper.finish()
        self.intake.at_end.close()


def _is_other_series(facts: Facts, held: HeldCopy) -> bool:
    return bool(held.facts.numbering) and facts.numbering not in ("", held.facts.numbering)


def _check_teams(facts: Facts, held: HeldCopy) -> None:
    teams, held_teams = facts.match.teams, held.facts.match.teams
    is_one_series = facts.numbering and facts.numbering == held.facts.numbering
    if is_one_series and teams and held_teams and set(teams) != set(held_teams):
        raise XtError(f"another match, {held.facts.match}, is held under its id")
