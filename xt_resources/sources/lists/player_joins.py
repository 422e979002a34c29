"""Who each row of a list of players is: by our id, by a correction, by another site's id, or else by name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xt_resources.competitions import find_season
from xt_resources.ids import typed_id
from xt_resources.names.people import name_words
from xt_resources.names.roster import Joined, Roster, Sought
from xt_resources.sources.lists.player_sheets import PlayerSheet
from xt_resources.text import slug

# A column with such a name may hold our ids or another site's.
_ANYONES = ("list_player_id", "id")
# In a correction, this id says that the row is none of our players.
NO_ONE = "nobody"
# Ids that the names do not bear out are still ours if most are held, as in a few corrections.
_MOST, _FEW = 0.5, 5
# Ids of these are shared by many players.
_NOT_OF_A_PLAYER = (
    "team",
    "club",
    "league",
    "competition",
    "agent",
    "country",
    "position",
    "season",
    "match",
)


class JoinedSheet(NamedTuple):
    sheet: PlayerSheet
    rows: list[Sought]  # With each season as we name it.
    joined: list[Joined]
    our_ids: str | None  # The column that has them, which is no fact.

    @property
    def unplaced(self) -> list[int]:
        """List the places of the rows that are no one's, but for corrections that say so or were left empty."""
        is_correction = self.our_ids and len(self.sheet.columns) == 1
        return [
            at
            for at, each in enumerate(self.joined)
            if each.player_id is None
            and each.why != NO_ONE
            and (not is_correction or self.sheet.columns[0][1][at])
        ]


def _spelling(row: Sought, team: str | None) -> tuple[str, str]:
    return " ".join(sorted(name_words(row.names[0]))) if row.names else "", slug(team or "")


class ListJoiner:
    """Joins lists in the order of their import, and learns other sites' ids from each for those after it."""

    def __init__(self, roster: Roster, source: str | None, sheets: Iterable[PlayerSheet] = ()) -> None:
        """`source` is the home's provider. The corrections among `sheets` apply to every list."""
        self.roster, self._named_ours = roster, f"{source}_id".replace("_", "")
        self._links: dict[tuple[str, str], set[int]] = {}
        self._corrections: dict[tuple[str, str], Joined] = {}
        for sheet in sheets:
            if len(sheet.columns) == 1 and (ours := self._our_ids(sheet, roster.join(sheet.sought))):
                for row, given in zip(sheet.sought, sheet.ids[ours], strict=True):
                    if given and row.names:
                        self._corrections[_spelling(row, row.team)] = self._by_our_id(given)

    def _by_our_id(self, given: str) -> Joined:
        if slug(given) == NO_ONE:
            return Joined(None, NO_ONE)
        if typed_id(given) in self.roster.people:
            return Joined(typed_id(given))
        return Joined(None, f"no player has the id {given[:40]}")

    def _our_ids(self, sheet: PlayerSheet, by_name: Sequence[Joined]) -> str | None:
        """Find the column of our own ids. Another site's numbers can equal some of ours by chance."""
        ids = sheet.ids
        if named := next((name for name in ids if name.replace("_", "") == self._named_ours), None):
            return named
        for name in (name for name in _ANYONES if name in ids):
            given = [
                (self._by_our_id(text), found.player_id)
                for text, found in zip(ids[name], by_name, strict=True)
                if text
            ]
            agree = sum(found is not None and own.player_id == found for own, found in given)
            differ = sum(found is not None and own.player_id != found for own, found in given)
            held = sum(own.why in ("", NO_ONE) for own, _ in given)
            is_mostly_held = name != "id" and held >= _MOST * len(given) and differ <= _FEW
            if agree > differ or is_mostly_held or not any(row.names for row in sheet.sought):
                return name
        return None

    def _in_our_season(self, row: Sought) -> Sought:
        """Many sites call the season 2022-23 by its first year."""
        if row.season and row.season.isdigit() and row.season not in self.roster.seasons:
            spanning = find_season(f"{row.season}-{int(row.season) + 1}")
            return row._replace(season=spanning) if spanning in self.roster.seasons else row
        return row

    def _known(self, row: Sought, links: Iterable[tuple[str, str]]) -> Joined | None:
        for team in (row.team, None):
            if corrected := self._corrections.get(_spelling(row, team)):
                return corrected
        linked = set().union(*(self._links.get(link, ()) for link in links))
        return Joined(linked.pop()) if len(linked) == 1 else None

    def join(self, sheet: PlayerSheet) -> JoinedSheet:
        ids = {
            name: values for name, values in sheet.ids.items() if not any(w in name for w in _NOT_OF_A_PLAYER)
        }
        keys = next((values for name, values in ids.items() if name != "id"), [None] * len(sheet.sought))
        rows = [
            self._in_our_season(row)._replace(key=key) for row, key in zip(sheet.sought, keys, strict=True)
        ]
        by_name = self.roster.join(rows)
        ours, joined = self._our_ids(sheet, by_name), []
        others = {name: values for name, values in ids.items() if name not in (*_ANYONES, ours)}
        links = [
            [(name, text) for name, values in others.items() if (text := values[at])]
            for at in range(len(rows))
        ]
        for at, row in enumerate(rows):
            given = ours and ids[ours][at]
            joined.append(self._by_our_id(given) if given else self._known(row, links[at]) or by_name[at])
        # A player whom an id or a correction gives to one name is not also given to another by a likeness.
        sure = {
            each.player_id: row
            for row, each, found in zip(rows, joined, by_name, strict=True)
            if each is not found
        }
        for at, (row, each) in enumerate(zip(rows, joined, strict=True)):
            other = sure.get(each.player_id) if each is by_name[at] and each.player_id is not None else None
            if other and _spelling(other, None) != _spelling(row, None):
                joined[at] = Joined(None, "an id or a correction gives that player to another row")
            elif each.player_id is not None:
                for link in links[at]:
                    self._links.setdefault(link, set()).add(each.player_id)
        return JoinedSheet(sheet, rows, joined, ours)

    def nearest(self, row: Sought) -> str | None:
        return "; ".join(map(self.roster.label, self.roster.nearest(row))) or None
