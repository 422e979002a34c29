"""The id that a match is held under."""

from xt_resources.errors import XtError
from xt_resources.sources.importer.copies import Facts, with_id
from xt_resources.sources.importer.holdings import HeldCopy
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.importer.keeping import Keeper

_NO_ID = "it has no id, so it is held under one made of its date and teams"


class Numberer:
    """A provider's id beats a file's name, which beats a folder's, which beats one that we made."""

    def __init__(self, keeper: Keeper, intake: Intake) -> None:
        self.keeper, self.holdings, self.intake = keeper, keeper.holdings, intake
        self._stated: set[int] = set()  # Ids that a provider gave in a file of this import.
        self._by_folder: dict[int, str] = {}  # The labels of new matches that have their folder's number.
        self._not_ids: set[int] = set()  # The numbers of folders that turned out to hold several matches.

    def renumbered(self, old: int, new: int) -> None:
        if old in self.intake.outcomes:
            self.intake.count(new, self.intake.outcomes.pop(old))
        self._by_folder.pop(old, None)

    def vacate(self, match_id: int) -> bool:
        """Give the match that has this id one of our own instead. Return False if it cannot have one."""
        if (holder := self.holdings.with_id(match_id)) is None:
            return True
        if (new_id := self.holdings.spare_id(holder.facts)) is None:
            return False
        self.keeper.move(holder, holder.partition, with_id(holder.facts, new_id))
        self.renumbered(match_id, new_id)
        return True

    def _gets_stated_id(self, label: str, stated: int, found: HeldCopy | None, is_certain: bool) -> bool:
        """Within one import the provider's first word stands, so that importing again changes nothing."""
        held_id = found and found.match_id
        if held_id != stated:
            if {stated, held_id} & self._stated and not is_certain:
                return False
            other = self.holdings.with_id(stated)
            if not self.vacate(stated):
                return False
            if other:
                self.intake.notices.add(
                    label, f"another match, {other.facts.match}, had its id, and has a new one"
                )
        self._stated.add(stated)
        return True

    def _claim(self, facts: Facts, found: HeldCopy | None) -> int | None:
        claimed = facts.match.match_id or None
        if facts.id_from != "folder" or claimed is None:
            return claimed
        if claimed in self._by_folder and not (found and found.match_id == claimed):
            self._not_ids.add(claimed)
            label = self._by_folder[claimed]
            if self.vacate(claimed):
                self.intake.notices.add(label, _NO_ID)
        return None if claimed in self._not_ids else claimed

    def id_for(self, label: str, facts: Facts, found: HeldCopy | None) -> int:
        claimed, provider_ids = self._claim(facts, found), self.keeper.source.provider_ids
        is_stated = facts.id_from == "provider" or bool(facts.numbering)
        if is_stated and self._gets_stated_id(label, facts.match.match_id, found, bool(facts.numbering)):
            return facts.match.match_id
        holder = self.holdings.with_id(claimed) if claimed else None
        if found and not facts.numbering:
            is_better = facts.id_from == "name" and not holder and found.match_id not in provider_ids
            if claimed and is_better and claimed in provider_ids:
                return claimed
            if claimed not in (None, found.match_id) and facts.id_from != "folder" and not facts.is_typed:
                self.intake.notices.add(label, f"it is match {found.match_id}, and is held once")
            return found.match_id
        if claimed and not holder:
            if facts.id_from == "folder":
                self._by_folder[claimed] = label
            return claimed
        if (spare := self.holdings.spare_id(facts)) is None:
            raise XtError(
                f"another match, {holder.facts.match}, is held under its id"
                if holder
                else "its match id is unknown. Name the file after the match's id: <id>.json"
            )
        if holder and facts.id_from != "folder" and not facts.is_typed:
            self.intake.notices.add(
                label, f"another match, {holder.facts.match}, has its id, so it is held as {spare}"
            )
        elif facts.match.kickoff and not facts.is_typed:
            self.intake.notices.add(label, _NO_ID)
        return spare
