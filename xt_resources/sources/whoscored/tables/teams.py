"""Team sheets, from the event that lists a squad if the table kept it, and otherwise from who acts."""

import re
from typing import Any

import polars as pl

from xt_resources.sources.formations import FORMATION_NAMES, FORMATIONS
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.lineups import ELEVEN, Change, lineup, positions
from xt_resources.sources.whoscored.tables.codes import QUALIFIERS, TYPES
from xt_resources.sources.whoscored.tables.events import CLOCK, CODE

_CHANGES = {TYPES["SubstitutionOn"]: "on", TYPES["SubstitutionOff"]: "off"}
_IN_GOAL = [TYPES[name] for name in ("Claim", "Punch", "KeeperPickup", "Smother", "KeeperSweeper")]
_RESTARTS = [QUALIFIERS[name] for name in ("FreekickTaken", "CornerTaken", "ThrowIn", "GoalKick", "Penalty")]
_SITE_POSITIONS = {
    "goalkeeper": "GK",
    "centre-back": "DC",
    "full-back": "D{}",
    "midfielder": "MC",
    "attacking midfielder or winger": "AM{}",
    "forward": "FW",
}
_PERIOD = 100_000  # Seconds that keep the periods apart on one clock.


def _set_up(events: pl.DataFrame) -> list[list[int]]:
    """Return the squad, their slots, their shirts and the formation, from a team's `FormationSet`."""
    sheets = events.filter(CODE.eq(TYPES["FormationSet"])).select("squad", "slots", "shirts", "formation")
    texts = sheets.row(0) if sheets.height else ("",) * sheets.width
    return [[*map(int, re.findall(r"\d{1,12}", text or ""))] for text in texts]


def _listed(squad: list[int], slots: list[int], formation: list[int]) -> dict[int, str | None]:
    """Return the starters with their positions, if there are eleven."""
    places = dict(enumerate(FORMATIONS.get(next(iter(formation), 0), "").split(), 1))
    starters = {player: places.get(slot) for player, slot in zip(squad, slots, strict=False) if slot}
    return starters if len(starters) == ELEVEN else {}


def _by_play(events: pl.DataFrame) -> dict[int, str]:
    qualifiers, is_located = pl.col("qualifiers"), (pl.col("x") != 0) | (pl.col("y") != 0)
    found = positions(
        events.select(
            pl.when(is_located).then(pl.col("x", "y")),
            team="team_id",
            player="player_id",
            in_goal=CODE.is_in(_IN_GOAL) | qualifiers.list.contains(QUALIFIERS["GoalKick"]),
            is_restart=qualifiers.list.eval(pl.element().is_in(_RESTARTS)).list.any(),
        )
    )
    return {
        player: _SITE_POSITIONS[position].format(side[0].upper())
        for _, player, position, side in found.drop_nulls("position").rows()
    }


def team_sheet(events: pl.DataFrame, inferred: list[str]) -> tuple[dict[str, Any], list[Change]]:
    """From one team's events: its `players` and `formations`, and the substitutions that are not among them."""
    squad, slots, numbers, formation = _set_up(events)
    listed = _listed(squad, slots, formation)
    # Cards go to the bench too.
    acts = events.filter(pl.col("player_id").is_not_null(), pl.col("period") <= 4, CODE.ne(TYPES["Card"]))
    kind = CODE.replace_strict(_CHANGES, default="")
    seen = acts.select("player_id", pl.col("period") * _PERIOD + CLOCK, kind).rows()
    starters, unrecorded = lineup(seen, listed)
    if listed and acts["code"].is_in(list(_CHANGES)).any():
        unrecorded = []  # The site now and then names a wrong player, as it does in the whole match.
    places = listed if listed and all(listed.values()) else _by_play(acts)
    inferred += [flags.LINEUPS] * (not listed)
    inferred += [flags.POSITIONS] * (places is not listed)
    inferred += [flags.SUBSTITUTIONS] * bool(unrecorded)
    names = dict(events.select("player_id", "player").drop_nulls().rows())
    arrivals = [player for player, _, kind in seen if kind == "on"] + [each.arriving for each in unrecorded]
    shirts = dict(zip(squad, numbers, strict=False))
    players = [
        {
            "playerId": player,
            "name": names.get(player),
            "shirtNo": shirts.get(player),
            "position": places.get(player) if player in starters else "Sub",
            "isFirstEleven": player in starters,
        }
        for player in dict.fromkeys([*starters, *arrivals])
    ]
    formations = [{"formationName": FORMATION_NAMES.get(str(number))} for number in formation]
    return {"players": players, "formations": formations}, unrecorded


def as_events(changes: list[Change], team_id: int, events: pl.DataFrame) -> list[dict[str, Any]]:
    """Each is placed by `at`, just before the first action of the player who comes on."""
    rows = []
    for change in changes:
        first = events.filter(player_id=change.arriving).row(0, named=True)
        # One who first acts early in a half came on at the break.
        began = events.filter(period=first["period"]).select(CLOCK.min()).item()
        minute, second = divmod(int(max(change.second - first["period"] * _PERIOD, began)), 60)
        when = {"at": first["at"] - 0.5, "period": first["period"], "minute": minute, "second": second}
        for code, player in (("SubstitutionOff", change.leaving), ("SubstitutionOn", change.arriving)):
            rows.append(when | {"team_id": team_id, "player_id": player, "code": TYPES[code], "outcome": 1})
    return rows
