"""Who a table's ids and names stand for, when ids are used again for others or names are nearly alike."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations
from typing import NamedTuple

from xt_resources.ids import number_of
from xt_resources.names.spelling import are_alike, word_key


class TypedSide(NamedTuple):
    """One team in one match, as it was read from that match's rows alone."""

    team_id: str
    team: str
    players: tuple[tuple[str, str], ...]  # Each has an id and a name.


def id_of_name(*names: str) -> str:
    """Return an id that is the same in every file, however the name is capitalised or accented."""
    return str(number_of("/".join(["name", *(word_key(name) or name for name in names)])))


def accents(name: str) -> str:
    """Return a text that differs between two spellings of a name only if their accents do."""
    letters = [each for each in unicodedata.normalize("NFKD", name) if unicodedata.category(each)[0] in "LM"]
    return " ".join(f"{at}u{ord(each)}" for at, each in enumerate(letters) if "\u0300" <= each <= "\u036f")


def id_of_spelling(team_id: str, name: str) -> str:
    """Return an id for a player whose name differs from a team-mate's only by its accents."""
    return id_of_name(team_id, name, *filter(None, [accents(name)]))


def reused_ids(named: Iterable[tuple[str, str]]) -> set[str]:
    """Return the ids that go with names which cannot all be one name. Each pair is an id and a name."""
    names = defaultdict(set)
    for given, name in named:
        names[given].add(name)
    return {
        given
        for given, own in names.items()
        if not all(are_alike(*pair) for pair in combinations(sorted(own), 2))
    }


def _only(ids: Collection[str]) -> str | None:
    return next(iter(ids)) if len(ids) == 1 else None


class Identities:
    """The ids of teams and players, settled across all of a user's matches.

    An id that goes with several names, such as a shirt number or a count that starts again in each match, is set
    aside. Its team or player takes the one sound id that the name has elsewhere, and otherwise goes by name.
    """

    def __init__(self, sides: Iterable[TypedSide]) -> None:
        sides = list(sides)
        named = [side for side in sides if side.team != f"Team {side.team_id}"]
        squads: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for side in named:
            squads[side.team_id][side.team] |= {
                word_key(name) for given, name in side.players if _is_a_persons_name(given, name)
            }
        self.reused_teams = {
            team_id
            for team_id in reused_ids((side.team_id, side.team) for side in named)
            if not _are_one_squad(squads[team_id].values())
        }
        self._team_ids = defaultdict(set)
        for side in named:
            if side.team_id not in self.reused_teams and side.team_id != id_of_name(side.team):
                self._team_ids[word_key(side.team)].add(side.team_id)

        given = [
            (self.team_id(side), player_id, name)
            for side in set(sides)
            for player_id, name in side.players
            if not _is_from_name(side, player_id, name) and name != f"Player {player_id}"
        ]
        self.reused_players = reused_ids((player_id, name) for _, player_id, name in given)
        self._player_ids = defaultdict(set)
        for team_id, player_id, name in given:
            if player_id not in self.reused_players:
                self._player_ids[team_id, word_key(name)].add(player_id)
        self._namesakes = {
            (self.team_id(side), word_key(one))
            for side in sides
            if len({word_key(name) for _, name in side.players}) < len(side.players)
            for (_, one), (_, other) in combinations(side.players, 2)
            if word_key(one) == word_key(other)
        }

    def team_id(self, side: TypedSide) -> str:
        if side.team_id not in self.reused_teams or side.team == f"Team {side.team_id}":
            return side.team_id
        return _only(self._team_ids[word_key(side.team)]) or id_of_name(side.team)

    def player_ids(self, side: TypedSide) -> dict[str, str]:
        """Return the settled id of each of a side's players, by the id that their match gave them."""
        team_id, settled = self.team_id(side), dict[str, str]()
        for player_id, name in side.players:
            who = (team_id, word_key(name))
            if player_id not in self.reused_players and not _is_from_name(side, player_id, name):
                settled[player_id] = player_id
            elif who in self._namesakes:
                settled[player_id] = id_of_spelling(team_id, name)
            else:
                settled[player_id] = _only(self._player_ids[who]) or id_of_name(team_id, name)
        # Team-mates of exactly the same name are told apart only by their own ids.
        ids = list(settled.values())
        return {
            before: after if ids.count(after) == 1 else id_of_name(after, before)
            for before, after in settled.items()
        }


def _is_from_name(side: TypedSide, player_id: str, name: str) -> bool:
    return player_id in (id_of_name(side.team_id, name), id_of_spelling(side.team_id, name))


def _is_a_persons_name(player_id: str, name: str) -> bool:
    return name != f"Player {player_id}" and not re.search(r"\d", name)


def _are_one_squad(squads: Iterable[set[str]]) -> bool:
    """Say whether the same players turn out under each name, as they do for `Spurs` and `Tottenham`."""
    return all(2 * len(one & other) > min(len(one), len(other)) > 0 for one, other in combinations(squads, 2))
