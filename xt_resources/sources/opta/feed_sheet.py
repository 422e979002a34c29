"""Positions and names in an F7 or MA1. kloppy fails on some formations, and misplaces players in others."""

from collections.abc import Iterator
from typing import NamedTuple

from xt_resources.sources.feeds.documents import Document, is_xml
from xt_resources.sources.feeds.feed import FeedPlayer
from xt_resources.sources.feeds.mapping import WINGER
from xt_resources.sources.formations import FORMATION_NAMES, FORMATIONS, as_formation, as_shirt_number

_PLACES = {name: FORMATIONS.get(int(number), "").split() for number, name in FORMATION_NAMES.items()}
_POSITIONS = {
    "GK": "goalkeeper",
    "DC": "centre-back",
    **dict.fromkeys(("DR", "DL", "DMR", "DML"), "full-back"),
    **dict.fromkeys(("DMC", "MC"), "midfielder"),
    "FW": "forward",
}
# For a formation that is not given, or not known.
_LINES = {
    "Goalkeeper": "goalkeeper",
    "Defender": "defender",
    "Wing Back": "full-back",
    "Defensive Midfielder": "midfielder",
    "Midfielder": "midfielder",
    "Attacking Midfielder": WINGER,
    "Striker": "forward",
}


class _Listed(NamedTuple):
    player_id: str
    formation: str | None
    place: str | None
    line: str | None
    shirt: str | None


def _listed(sheet: Document) -> Iterator[_Listed]:
    for team in sheet.iterfind("SoccerDocument[1]/MatchData/TeamData") if is_xml(sheet) else ():
        for each in team.iter("MatchPlayer"):
            player_id = each.get("PlayerRef").removeprefix("p")
            yield _Listed(
                player_id,
                team.get("Formation"),
                each.get("Formation_Place"),
                each.get("Position"),
                each.get("ShirtNumber"),
            )
    for team in sheet.iter("lineUp") if is_xml(sheet) else sheet["liveData"]["lineUp"]:
        for each in team.iter("player") if is_xml(team) else team["player"]:
            formation = str(team.get("formationUsed"))
            yield _Listed(
                each.get("playerId"),
                formation,
                each.get("formationPlace"),
                each.get("position"),
                each.get("shirtNumber"),
            )


def _position(listed: _Listed) -> tuple[str | None, str | None]:
    places, place = _PLACES.get(listed.formation or "", []), int(listed.place or 0)
    if not 1 <= place <= len(places):
        return _LINES.get(listed.line or ""), None
    code = places[place - 1]
    # Beside a back three, the wide midfielders are wing-backs.
    is_wing_back = code in ("MR", "ML") and not {"DR", "DMR"} & set(places)
    position = "full-back" if is_wing_back else _POSITIONS.get(code, WINGER)
    return position, {"R": "right", "L": "left"}.get(code[-1], "centre")


def positions(sheet: Document) -> dict[str, tuple[str | None, str | None]]:
    """Each player's position and side."""
    return {each.player_id: _position(each) for each in _listed(sheet)}


def shirts_and_formations(sheet: Document) -> dict[str, tuple[int | None, str | None]]:
    """Return each player's shirt number, and their team's formation at kick-off."""
    return {
        each.player_id: (as_shirt_number(each.shirt), as_formation(each.formation)) for each in _listed(sheet)
    }


def name_from_f7(sheet: Document, players: list[FeedPlayer]) -> None:
    """kloppy drops the name that a player is known by, and writes a missing one as None."""
    names = {each.get("uID"): each.find("PersonName") for each in sheet.iter("Player")}
    for player in players:
        name = names[f"p{player.player_id}"]
        player.full_name = " ".join(filter(None, map(name.findtext, ("First", "Last")))) or None
        player.player = name.findtext("Known") or player.full_name
